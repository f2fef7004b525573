from typing import Any

from django import template
from django.utils import timezone

from campaigns.commands.seats import empty_seats
from campaigns.models import Invitation, Member

register = template.Library()


@register.simple_tag(takes_context=True)
def seats_to_reclaim(context: Any) -> list[tuple[Member, Invitation | None, str]]:
    """Each with the link to it that still works, if there is one."""
    reader, request = context["reader"], context["request"]
    found = []
    for seat in empty_seats(reader).prefetch_related("characters") if reader.is_gm else ():
        link = seat.invitations.filter(revoked=False, expires_at__gt=timezone.now()).first()
        found.append((seat, link, request.build_absolute_uri(link.get_absolute_url()) if link else ""))
    return found
