import zoneinfo
from collections.abc import Callable
from functools import cache
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation


@cache
def time_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones())


def preferences(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """The account's language and time zone win over the browser's."""

    def respond(request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        zone = getattr(request.user, "time_zone", "") or unquote(request.COOKIES.get("zone", ""))
        with timezone.override(zone if zone in time_zones() else "UTC"):
            return get_response(request)

    return respond
