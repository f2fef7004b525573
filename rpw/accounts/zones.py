import zoneinfo
from functools import cache


@cache
def time_zones() -> frozenset[str]:
    """Listing them reads every zone's file."""
    return frozenset(zoneinfo.available_timezones())
