"""Turns plain text into a post's HTML, and back for editing."""

import html
import re

from rules.core.phrases import _
from rules.core.refusal import Refusal
from rules.core.typed import clean

MOST_CHARACTERS = 100_000


def check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        detail = _("A post can have at most {limit} characters.", limit=MOST_CHARACTERS)
        raise Refusal("post_too_long", detail, field="text")


def from_text(text: str) -> str:
    check_length(text)
    paragraphs = [paragraph.strip() for paragraph in re.split(r"\n\s*\n", clean(text))]
    return "".join(f"<p>{_inline(paragraph)}</p>" for paragraph in paragraphs if paragraph)


def _inline(paragraph: str) -> str:
    marked = re.sub(r"\*\*([^*]+)\*\*", r"<strong>\1</strong>", html.escape(paragraph, quote=False))
    marked = re.sub(r"(?<![\w*])\*(?=\S)([^*\n]+)(?<=\S)\*(?![\w*])", r"<em>\1</em>", marked)
    return marked.replace("\n", "<br>")


def to_text(markup: str) -> str:
    for tag, sign in (("</?strong>", "**"), ("</?em>", "*"), ("<br>", "\n"), ("</p>", "\n\n"), ("<[^>]*>", "")):
        markup = re.sub(tag, sign, markup)
    return html.unescape(markup).strip()
