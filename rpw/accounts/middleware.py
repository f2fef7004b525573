from collections.abc import Callable
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from rpw.accounts.models import User
from rpw.accounts.zones import time_zones


def preferences(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """The account's language and time zone win over the browser's."""

    def respond(request: HttpRequest) -> HttpResponse:
        browser_zone = unquote(request.COOKIES.get("zone", ""))
        if isinstance(request.user, User) and browser_zone in time_zones():
            _remember_browser(request.user, translation.get_language() or "", browser_zone)
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        zone = getattr(request.user, "time_zone", "") or browser_zone
        with timezone.override(zone if zone in time_zones() else "UTC"):
            return get_response(request)

    return respond


def _remember_browser(user: User, language: str, zone: str) -> None:
    if (user.browser_language, user.browser_zone) != (language, zone):
        user.browser_language, user.browser_zone = language, zone
        user.save(update_fields=["browser_language", "browser_zone"])
