from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from rpw.accounts.models import User


class Command(BaseCommand):
    help = "Prints a link with which somebody can choose a new password, for sites that send no mail."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        user = User.objects.filter(username__iexact=username.strip()).first()
        if user is None:
            raise CommandError(f"There is no account called {username!r}.")
        if user.is_demo:
            raise CommandError("A demo account cannot have a password.")
        key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        self.stdout.write(settings.RPW_LINKS + reverse("account_reset_password_from_key", kwargs=key))
