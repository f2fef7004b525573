import sys
from importlib import import_module

# For its test client, its browsable pages and PostgreSQL's own fields, none of which the site uses.
UNUSED = ("django.contrib.postgres", "pygments", "requests")


def import_rest_framework() -> None:
    """Left to itself it loads whichever of these is installed, and each worker is up to 15 MB the larger."""
    hidden = [name for name in UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        import_module("rest_framework.compat")
    finally:
        for name in hidden:
            del sys.modules[name]
