"""Adds to an expression that somebody wrote, without changing what the rest of it means."""

import re

from rules.dice.notation import comment_start, without_remarks

# A minus after a comparison or a reroll is the sign of a face, as in 4dFro-1.
ENDS_IN_ARITHMETIC = re.compile(r"(\)|([+*/]|[0-9%f!)]\s*-)\s*[0-9]+)\s*$")


def plus(text: str, modifier: int) -> str:
    """For an expression with no comparison."""
    return f"{_without_comment(text)}{modifier:+d}" if modifier else text


def compared(text: str, sign: str, target: int) -> str:
    """Compares the total. Directly after dice a comparison would count them, so there it takes brackets."""
    body = _without_comment(text)
    if ENDS_IN_ARITHMETIC.search(without_remarks(body)):
        return f"{body}{sign}{target}"
    return f"({body}){sign}{target}"


def _without_comment(text: str) -> str:
    """A comment would swallow whatever came after it."""
    return text[: comment_start(text)].rstrip()
