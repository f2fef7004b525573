from django.http import HttpRequest, HttpResponse

from campaigns.models import Campaign
from campaigns.web.responses import page

PUBLIC_SHOWN = 12


def welcome(request: HttpRequest) -> HttpResponse:
    """The front page, for somebody who is not signed in."""
    public = Campaign.objects.filter(public=True).order_by("-created_at")[:PUBLIC_SHOWN]
    return page(request, "welcome.html", public=public)
