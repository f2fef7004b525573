from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.visibility import memberships
from campaigns.web.responses import page
from campaigns.web.welcome import welcome


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return welcome(request)
    return page(request, "home.html", seats=memberships(request.user).order_by("campaign__name"))
