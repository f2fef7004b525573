from typing import Any
from uuid import UUID

from allauth.account.views import password_reset
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rpw.accounts.models import Token, User
from rpw.accounts.zones import time_zones


class SignedIn(HttpRequest):
    """A request that has passed `login_required`."""

    user: User


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["language", "time_zone"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        automatic = ("", _("As my browser says"))
        zones = [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]
        for name, choices in (("language", settings.LANGUAGES), ("time_zone", zones)):
            label = self.fields[name].label
            self.fields[name] = forms.ChoiceField(label=label, choices=[automatic, *choices], required=False)


class TokenForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Token
        fields = ["name", "can_write"]


@login_required
def preferences(request: SignedIn) -> HttpResponse:
    form = PreferencesForm(request.POST or None, instance=request.user)
    if form.is_valid():
        form.save()
        return redirect("preferences")
    return render(request, "account/preferences.html", {"form": form})


@login_required
@never_cache
def tokens(request: SignedIn) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), None
    if form.is_valid():
        form, secret = TokenForm(), Token.issue(user=request.user, **form.cleaned_data)
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.order_by("created_at")}
    return render(request, "account/tokens.html", context)


@login_required
@require_POST
def revoke_token(request: SignedIn, id: UUID) -> HttpResponse:
    get_object_or_404(request.user.tokens, id=id).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("tokens")


def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.RPW_SENDS_MAIL:
        return render(request, "account/no_mail.html")
    response: HttpResponse = password_reset(request)
    return response
