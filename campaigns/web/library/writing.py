from django.http import HttpRequest

from campaigns.prose.markup import to_text


def text_to_edit(request: HttpRequest, html: str = "") -> str:
    """What was sent, so that a refusal loses nothing; or else the markup of what is stored."""
    return str(request.POST["text"]) if "text" in request.POST else to_text(html)
