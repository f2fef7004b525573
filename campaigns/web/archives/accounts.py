from functools import partial

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.archives.download import zip_download
from campaigns.archives.personal import write_own_data
from campaigns.commands import farewell
from rpw.accounts.views import SignedIn


@login_required
@require_safe
def own_data(request: SignedIn) -> HttpResponse:
    return render(request, "archives/own_data.html")


@login_required
@require_safe
def download(request: SignedIn) -> FileResponse:
    return zip_download(request.user.username, "data", partial(write_own_data, request.user))


@login_required
def delete_account(request: SignedIn) -> HttpResponse:
    problem = None
    if request.method == "POST" and not (problem := _password_problem(request)):
        farewell.delete_account(user=request.user)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    context = {"bequests": farewell.bequests(request.user), "problem": problem}
    return render(request, "archives/delete_account.html", context, status=400 if problem else 200)


def _password_problem(request: SignedIn) -> str | None:
    """Wrong guesses count against the limit on signing in."""
    if not request.user.has_usable_password():
        return None
    try:
        right = get_adapter(request).reauthenticate(request.user, request.POST.get("password", "").strip())
    except ValidationError as error:
        return error.messages[0]
    return None if right else _("That is not your password.")
