from django.http import QueryDict

from campaigns.prose.markup import from_text
from campaigns.prose.pasted import from_html


def sent_prose(sent: QueryDict) -> str:
    """The sanitised HTML of a form's prose, which is light markup in `text`, or `html` that was pasted."""
    return from_html(str(sent["html"])) if sent.get("html") else from_text(str(sent.get("text", "")))
