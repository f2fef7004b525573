from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.models import Campaign
from campaigns.visibility import memberships
from campaigns.web.responses import page

PUBLIC_SHOWN = 12


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return page(request, "home.html", seats=memberships(request.user).order_by("campaign__name"))
    return page(
        request, "welcome.html", public=Campaign.objects.filter(public=True).order_by("-created_at")[:PUBLIC_SHOWN]
    )
