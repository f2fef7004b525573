from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def add_message(
        self, request: HttpRequest, level: int, template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        """Signing in and out shows for itself."""
        if level != messages.SUCCESS or "logged_" not in (template or ""):
            super().add_message(request, level, template, *args, **kwargs)
