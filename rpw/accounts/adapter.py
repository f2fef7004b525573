import logging
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaigns.queries.signing_up import may_sign_up

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request.POST.get("next") or request.GET.get("next", ""))

    def add_message(
        self, request: HttpRequest, level: int, template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        """Signing in and out shows for itself, and an email that could not leave is not announced."""
        obvious = level == messages.SUCCESS and "logged_" in (template or "")
        unsent = getattr(request, "mail_failed", False) or not settings.RPW_SENDS_MAIL
        if not obvious and not (unsent and "confirmation_sent" in (template or "")):
            super().add_message(request, level, template, *args, **kwargs)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = SimpleNamespace(name="Rol por Web", domain=urlsplit(settings.RPW_LINKS).netloc)
        try:
            super().send_mail(template_prefix, email, {**context, "current_site": site})
        except OSError as error:
            logger.error("An email about an account was not sent (%s)", type(error).__name__)
            self.request.mail_failed = True
            messages.error(self.request, _("The site could not send you an email just now. Ask for it again later."))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _on_this_site(super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_this_site(super().get_reset_password_from_key_url(key))

    def validation_error(self, code: str, *args: Any) -> ValidationError:
        error: ValidationError = super().validation_error(code, *args)
        if code == "too_many_login_attempts" and (rate := settings.RPW_RATES.get("wrong_passwords")):
            detail = _("An account can have %(times)s wrong passwords every %(seconds)s seconds. Wait, then try again.")
            return ValidationError(detail % rate._asdict(), code)
        return error


def _on_this_site(url: str) -> str:
    """Whoever asks for an email chooses the request's host, so a link must not be made from it."""
    return f"{settings.RPW_LINKS}{urlsplit(url).path}"
