"""The character sheet (D1, D2)."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.asking import Ask
from rules.core.documents import Document, Label, Line, Paragraphs
from rules.core.phrases import Phrase, _, in_context

Skill: TypeAlias = Literal["battle", "communicate", "discipline", "move", "understand"]
Drive: TypeAlias = Literal["duty", "faith", "justice", "power", "truth"]

SKILLS: dict[Skill, Phrase] = {
    "battle": _("Battle"),
    "communicate": _("Communicate"),
    "discipline": _("Discipline"),
    "move": in_context("skill", "Move"),
    "understand": _("Understand"),
}
DRIVES: dict[Drive, Phrase] = {
    "duty": _("Duty"),
    "faith": _("Faith"),
    "justice": _("Justice"),
    "power": _("Power"),
    "truth": _("Truth"),
}

Rating = Annotated[int, Field(ge=1, le=12)]


class Sheet(Document):
    skills: Annotated[dict[Skill, Rating], Field(min_length=5), Ask(_("Skills"), choices=SKILLS)] = dict.fromkeys(
        SKILLS, 5
    )
    drives: Annotated[dict[Drive, Rating], Field(min_length=5), Ask(_("Drives"), choices=DRIVES)] = dict.fromkeys(
        DRIVES, 6
    )
    statements: Annotated[dict[Drive, Line], Ask(_("Statements"), choices=DRIVES)] = dict.fromkeys(DRIVES, "")
    determination: Annotated[int, Field(ge=0, le=3), Ask(_("Determination"), "dots")] = 1
    focuses: Annotated[list[Label], Field(max_length=30), Ask(_("Focuses"))] = []
    traits: Annotated[list[Label], Field(max_length=50), Ask(_("Traits"))] = []
    talents: Annotated[Paragraphs, Ask(_("Talents"), "paragraphs")] = ""
