"""Choosing characters in a move's form."""

from collections.abc import Sequence
from typing import Annotated

from rules.core.asking import Ask, Choice, Hint
from rules.core.documents import Input, Label
from rules.core.phrases import _
from rules.core.table import Character
from rules.systems.exalted.sheet import Sheet


class Naming(Input):
    character: Annotated[Label | None, Ask(_("Character"))] = None


def choices_of(characters: Sequence[Character[Sheet]]) -> list[Choice]:
    return [Choice(character.id, character) for character in characters]


def among(characters: Sequence[Character[Sheet]]) -> Hint:
    """One of them, the first being the likeliest."""
    return Hint(characters[0].id if characters else None, choices_of(characters))
