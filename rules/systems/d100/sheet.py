"""The character sheet (P1, P2)."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.asking import Ask
from rules.core.documents import Document, Paragraphs, Part
from rules.core.phrases import _
from rules.core.refusal import Refusal
from rules.systems.d100.names import STOCK, Name, key, shown

MOST_SKILLS = 100

Percentage = Annotated[int, Field(ge=0, le=200)]


class Listed(Part):
    """A named percentage."""

    name: Annotated[Name, Ask(_("Name"), "open", STOCK)]
    value: Annotated[Percentage, Ask(_("Percent"))] = 0


class Skill(Listed):
    trained: Annotated[bool, Ask(_("Special training"))] = False


def require_distinct_names(lists: Mapping[str, Sequence[Listed]]) -> None:
    seen = set()
    for field, rows in lists.items():
        for index, row in enumerate(rows):
            if not key(row.name):
                raise Refusal("name_needed", _("This is needed."), field=f"{field}.{index}.name")
            if key(row.name) in seen:
                detail = _("“{name}” is on the list twice.", name=shown(row.name))
                raise Refusal("repeated_skill", detail, field=f"{field}.{index}.name")
            seen.add(key(row.name))


class Sheet(Document):
    characteristics: Annotated[list[Skill], Field(max_length=MOST_SKILLS), Ask(_("Characteristics"))] = []
    skills: Annotated[list[Skill], Field(max_length=MOST_SKILLS), Ask(_("Skills"))] = []
    notes: Annotated[Paragraphs, Ask(_("Gear and notes"), "paragraphs")] = ""

    @model_validator(mode="after")
    def _each_name_once(self) -> Self:
        require_distinct_names({"characteristics": self.characteristics, "skills": self.skills})
        return self

    @property
    def everything(self) -> list[Skill]:
        return [*self.characteristics, *self.skills]
