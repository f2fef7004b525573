from django.urls import include, path
from django.views.i18n import set_language

from rpw.accounts import views

urlpatterns = [
    path("preferences/", views.preferences, name="preferences"),
    path("language/", set_language, name="set_language"),
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<uuid:id>/revoke/", views.revoke_token, name="revoke_token"),
    path("password/reset/", views.reset_password),
    path("", include("allauth.account.urls")),
]
