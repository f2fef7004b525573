from django import template
from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.models.advert import Application
from campaigns.models.operating import SitePolicy
from campaigns.visibility import Visitor, applications, is_operator

register = template.Library()
register.filter("is_operator", is_operator)


@register.simple_tag
def open_applications(user: Visitor, campaign: Campaign | None = None) -> QuerySet[Application]:
    """Those that they have sent, or that wait for them as a GM."""
    found = applications(user).filter(status=Application.Status.OPEN).order_by("created_at")
    return found.filter(campaign=campaign) if campaign else found


@register.simple_tag
def sign_ups() -> str:
    return SitePolicy.current().sign_ups
