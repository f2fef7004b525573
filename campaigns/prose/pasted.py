"""Cleans HTML that somebody pasted or sent."""

from campaigns.prose.limits import MOST_HTML, check_length
from campaigns.prose.markup import from_text
from campaigns.prose.rewriting import as_markup
from rules.core.typed import clean


def from_html(html: str) -> str:
    check_length(len(html), MOST_HTML)
    return from_text(as_markup(clean(html)))
