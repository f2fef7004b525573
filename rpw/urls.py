from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


handler400 = "rpw.trouble.bad_request"
handler429 = "rpw.trouble.too_many_attempts"  # allauth's
handler500 = "rpw.trouble.server_error"

urlpatterns = [
    path("healthz", healthz),
    path("accounts/", include("rpw.accounts.urls")),
    path("api/v1/", include("campaigns.api.library")),
    path("api/v1/", include("campaigns.api.recruiting")),
    path("api/v1/", include("campaigns.api.carrying")),
    path("api/v1/", include("campaigns.api.archives")),
    path("api/v1/", include("campaigns.api.urls")),
    path("guides/", include("rpw.guides")),
    path("demo/", include("rpw.demo.urls")),
    path("", include("campaigns.web.urls")),
]
