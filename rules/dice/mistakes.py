"""The notation's limits, and what is said about an expression that cannot be rolled."""

import re

from rules.core.phrases import Phrase, _
from rules.core.refusal import Refusal

MOST_CHARACTERS = 200
MOST_BRACKETS = 10
MOST_DICE = 200
MOST_SIDES = 1000
LARGEST_TOTAL = 2**53 - 1  # the largest integer that a ledger may hold

EXCERPT = 16
WORD = re.compile(r"[^\W\d]+|.", re.DOTALL)


class Mistake(Exception):
    """Something wrong at an offset of the text."""

    def __init__(self, code: str, problem: Phrase, at: int | None) -> None:
        self.code, self.problem, self.at = code, problem, at or 0

    def refusal(self, text: str) -> Refusal:
        start, end = max(0, self.at - EXCERPT), self.at + EXCERPT
        place = "…" * (start > 0) + f"{text[start : self.at]}▸{text[self.at : end]}" + "…" * (end < len(text))
        detail = _("{problem} See character {n}: {place}", problem=self.problem, n=self.at + 1, place=place)
        return Refusal(self.code, detail, field="expression")


def unreadable(text: str, at: int) -> Mistake:
    """Quotes the whole word, even where its first letters did mean something: the `h` of `2d6 hit`."""
    word = next(match for match in WORD.finditer(text) if match.end() > at)
    if word[0] in "[［":
        return Mistake("unclosed_label", _("This label needs a ] to close it."), at)
    if word[0].isalpha():
        problem = _("“{text}” is not understood here. To add a comment, put # before it.", text=word[0])
    else:
        problem = _("“{text}” does not fit here.", text=word[0])
    return Mistake("unreadable_dice", problem, word.start())


def unfinished(text: str, *, open_bracket: bool) -> Mistake:
    problem = _("A closing bracket is missing.") if open_bracket else _("A number or some dice are missing at the end.")
    return Mistake("unfinished_dice", problem, len(text))


def bare_reroll(faces: str, at: int | None) -> Mistake:
    problem = _("Write ro{faces} to reroll once, or rr{faces} to reroll until it misses.", faces=faces)
    return Mistake("ambiguous_reroll", problem, at)


def bare_comparison(sign: str, number: int, at: int | None) -> Mistake:
    including, excluding = f"{sign}={number}", f"{sign}={number + 1 if sign == '>' else number - 1}"
    problem = _(
        "Write {including} if a {n} counts, or {excluding} if it does not. To compare the total, put the dice in"
        " brackets.",
        including=including,
        excluding=excluding,
        n=number,
    )
    return Mistake("ambiguous_comparison", problem, at)
