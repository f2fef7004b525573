from django import template
from django.template import Context

from campaigns.queries.library import count_unread_remarks

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_in_thread(context: Context) -> int:
    return count_unread_remarks(context["reader"].member)
