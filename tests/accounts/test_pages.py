import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from rpw.accounts.models import Token, User
from tests.party import PASSWORD, client_of, new_user

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "a short rest in the shade"


@pytest.fixture
def user():
    return User.objects.create_user("ana", "ana@rol.example", PASSWORD)


def signs_in(login, password):
    client = Client()
    client.post(reverse("account_login"), {"login": login, "password": password})
    return "_auth_user_id" in client.session


def choose_password(text, password):
    """Follows the link in `text`, in a browser of its own."""
    client = Client()
    form = client.get(re.search(r"/accounts/password/reset/key/\S+", text)[0], follow=True)
    client.post(form.request["PATH_INFO"], {"password1": password, "password2": password})


def test_signing_up_needs_no_email_and_leads_back_to_where_it_began(client):
    form = {"username": "Tomé", "password1": PASSWORD, "next": reverse("new_campaign")}
    assert client.post(reverse("account_signup"), form).url == reverse("new_campaign")
    assert client.get(reverse("new_campaign")).status_code == 200


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"username": "ANA", "password1": PASSWORD}, "already exists"),
        ({"username": "ben", "password1": "sand"}, "too short"),
        ({"username": "ben", "password1": "password"}, "too common"),
    ],
)
def test_a_refused_sign_up_names_the_cause(client, user, form, cause):
    assert cause in client.post(reverse("account_signup"), form).text
    assert User.objects.count() == 1


def test_signing_in_takes_the_name_or_the_address_as_a_phone_types_them(user):
    assert all(signs_in(login, PASSWORD) for login in ("ana", "Ana ", "Ana@rol.example"))
    assert not signs_in("ana", NEW_PASSWORD)


def test_a_mailed_link_resets_the_password_once(client, user, settings, mailoutbox):
    settings.RPW_SENDS_MAIL = True
    client.post(reverse("account_reset_password"), {"email": user.email})
    [mail] = mailoutbox
    choose_password(mail.body, NEW_PASSWORD)
    choose_password(mail.body, "somebody else's choice")
    assert mail.to == [user.email]
    assert signs_in("ana", NEW_PASSWORD) and not signs_in("ana", PASSWORD)


def test_with_no_mail_server_the_page_names_the_operators_command_and_its_link_works(client, user):
    assert "rpw resetlink" in client.get(reverse("account_reset_password")).text
    call_command("resetlink", " Ana", stdout=(out := StringIO()))
    choose_password(out.getvalue(), NEW_PASSWORD)
    assert signs_in("ana", NEW_PASSWORD)


@pytest.mark.parametrize("name", ["nobody", "gm-dune"])
def test_there_is_no_link_for_a_missing_account_or_a_demo_one(name):
    User.objects.create_user("gm-dune", is_demo=True)
    with pytest.raises(CommandError):
        call_command("resetlink", name)


def test_a_token_is_shown_once_kept_hashed_and_revoked_by_its_owner_alone(user):
    browser = client_of(user)
    secret = re.search(r'value="(rpw_[\w-]+)"', browser.post(reverse("tokens"), {"name": "<b>Stats"}).text)[1]
    token, later = Token.objects.get(), browser.get(reverse("tokens")).text
    assert "&lt;b&gt;Stats" in later and secret not in later
    assert secret not in str(vars(token)) and not token.can_write

    def status():
        return Client().get("/api/v1/campaigns/", headers={"Authorization": f"Bearer {secret}"}).status_code

    revoke = reverse("revoke_token", args=[token.id])
    assert (client_of(new_user("eve")).post(revoke).status_code, status()) == (404, 200)
    browser.post(revoke)
    assert status() == 401
