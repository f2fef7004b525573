"""Typesets a post from another site. What looks private, and cannot be made an aside, is kept from the table."""

import re
from html import escape

from campaigns.prose.limits import check_length
from campaigns.prose.markup import from_text
from campaigns.prose.privacy import as_asides
from campaigns.prose.rewriting import as_markup
from rules.core.refusal import Refusal

HTML = re.compile(r"<br ?/?>|</(?:p|div|span|b|i|u|em|strong|a|blockquote|aside)>", re.IGNORECASE)
HTML_BREAKS = re.compile(r"<(?:br|p|div)\b", re.IGNORECASE)
_PRIVATE = "priv|secret|whisper|susurr|ocult|hid(?:e|den)|[gd]m[ _-]?only"
PRIVATE_HTML = re.compile(
    rf"<(?:{_PRIVATE})|<\w+\s[^<>]{{0,300}}?(?:class|id|data-)[^<>]{{0,100}}?(?:{_PRIVATE}|note)", re.IGNORECASE
)
# Looser than the composer's check: there the writer can be asked, and here a false alarm only costs the GM a click.
PRIVATE_WORDS = re.compile(
    rf"\[[/ ]*(?:{_PRIVATE}|only\b|s[oó]lo (?:para|dj|director)|(?:note|nota) (?:to|for|a|para) )"
    r"|(?:^|<p>|<br>|\()(?:<\w+>)*(?:private|whisper|privado|susurro|secreto?)(?: (?:to|for|a|para) [^:<]{1,80})?:"
    r"|(?:^|<p>|<br>|\()(?:<\w+>)*(?:s[oó]lo para el (?:director|dj|m[aá]ster)|destinatarios ?:)",
    re.IGNORECASE,
)
PICTURE = re.compile(r'<img src="([^"]*)"[^<>]*>')


def typeset(text: str) -> str | None:
    """None if the post has to be kept for the GM."""
    if PRIVATE_HTML.search(text):
        return None
    if HTML.search(text):
        text = as_markup(text if HTML_BREAKS.search(text) else text.replace("\n", "<br>"))
    try:
        html = from_text(as_asides(text))
    except Refusal as refusal:
        if refusal.code in ("privacy_tag", "broken_aside"):
            return None
        raise
    # An upload belongs to the campaign that it was sent to, so only its address comes along.
    return None if PRIVATE_WORDS.search(html) else PICTURE.sub(r"\1", html)


def verbatim(text: str) -> str:
    check_length(len(text))
    paragraphs = (escape(each.strip(), quote=False).replace("\n", "<br>") for each in re.split(r"\n{2,}", text))
    return "".join(f"<p>{each}</p>" for each in paragraphs if each)
