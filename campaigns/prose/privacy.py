"""Stops text that was meant to be private from going out as ordinary words."""

import re

from rules.core.phrases import _
from rules.core.refusal import Refusal

_ALWAYS = "private|privado|privada|pvt|whisper|susurro|secret|secreto|hide|hidden|oculto"
# These are everyday words too: "[Note: back on Monday]" is no tag.
_AS_TAGS = f"{_ALWAYS}|note|nota|gm|dm|pm"
FOREIGN = re.compile(
    rf"\[ ?(?:/ ?(?:{_AS_TAGS}) ?\]|(?:{_AS_TAGS}) ?=|(?:private|privado|pvt) ?[\]:]"
    rf"|(?:{_ALWAYS}) (?:to|for|a|para) |language [^\[\]:]{{1,40}}:)",
    re.IGNORECASE,
)
BROKEN = re.compile(r"\[ ?/? ?(?:aside|aparte|language|idioma) ?(?:[\]=:]|(?:to|for|a|para) )", re.IGNORECASE)
FOREIGN_PAIR = re.compile(rf"\[(/?)(?:{_AS_TAGS})(?:(?: ?=| to | for | a | para )([^\[\]\n:]*+))?\]", re.IGNORECASE)
FOREIGN_BRACKET = re.compile(r"\[(private to|language) ([^\[\]\n:]++):([^\[\]]*+)\]", re.IGNORECASE)


def check_nothing_private(words: str) -> None:
    """`words` is what a post would show, once its tags have been read."""
    if found := FOREIGN.search(words):
        detail = _(
            "“{tag}” is another site's privacy tag, and everybody would read it here. "
            "Use a private aside: [aside=Name]…[/aside].",
            tag=found[0].strip(),
        )
        raise Refusal("privacy_tag", detail, field="text")
    if BROKEN.search(words):
        detail = _("An aside is not opened or closed properly. Write [aside=Name]…[/aside].")
        raise Refusal("broken_aside", detail, field="text")


def as_asides(text: str) -> str:
    """Other sites' privacy tags as this one's, for the writer to check."""

    def bracket(match: re.Match[str]) -> str:
        name = "language" if match[1].lower() == "language" else "aside"
        return f"[{name}={match[2]}]{match[3].strip()}[/{name}]"

    def pair(match: re.Match[str]) -> str:
        return f"[{match[1]}aside={match[2]}]" if match[2] else f"[{match[1]}aside]"

    return FOREIGN_PAIR.sub(pair, FOREIGN_BRACKET.sub(bracket, text))
