from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest

from campaigns.queries.signing_up import may_sign_up


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request.POST.get("next") or request.GET.get("next", ""))

    def add_message(
        self, request: HttpRequest, level: int, template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        """Signing in and out shows for itself."""
        if level != messages.SUCCESS or "logged_" not in (template or ""):
            super().add_message(request, level, template, *args, **kwargs)
