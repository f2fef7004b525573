from django import template
from django.template import Context

from campaigns.queries.library import unread_remarks

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_in_thread(context: Context) -> int:
    return unread_remarks(context["reader"]).count()
