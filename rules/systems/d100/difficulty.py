"""How hard a test is (P6, P7, P9)."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.asking import Ask
from rules.core.documents import Input, Label, Part
from rules.core.phrases import Phrase, Words, _, in_context, signed

Circumstance: TypeAlias = Literal["no_tools", "darkness", "language"]
Crushing: TypeAlias = Literal["no", "instead", "on_top"]

PENALTY = -20  # of a usual circumstance, and of each of several actions in a turn
LEVELS: dict[int, Phrase] = {
    20: in_context("d100", "Easy"),
    0: in_context("d100", "Normal"),
    -20: in_context("d100", "Hard"),
    -40: in_context("d100", "Very hard"),
    -60: in_context("d100", "Extreme"),
}
CIRCUMSTANCES: dict[Circumstance, Phrase] = {
    "no_tools": _("No tools"),
    "darkness": _("Darkness"),
    "language": _("Another language"),
}
CRUSHING: dict[Crushing, Phrase] = {
    "no": _("Not crushing"),
    "instead": _("Instead of the penalty"),
    "on_top": _("On top of the penalty"),
}

Modifier = Annotated[int, Field(ge=-200, le=200)]


def with_sign(name: Words, modifier: int) -> Words:
    return _("{name} {value}", name=name, value=signed(modifier)) if modifier else name


LEVEL_LABELS = {modifier: with_sign(name, modifier) for modifier, name in LEVELS.items()}


class Named(Part):
    name: Annotated[Label, Field(min_length=1), Ask(_("Circumstance"))]
    modifier: Annotated[Modifier, Ask(_("Modifier"))] = PENALTY


class Difficulty(Input):
    modifier: Annotated[Modifier, Ask(_("Difficulty"), "buttons", LEVEL_LABELS)] = 0
    circumstances: Annotated[
        list[Circumstance],
        Field(max_length=len(CIRCUMSTANCES)),
        Ask(_("Circumstances"), choices={id: with_sign(name, PENALTY) for id, name in CIRCUMSTANCES.items()}),
    ] = []
    crushing: Annotated[Crushing, Ask(_("Crushing difficulty"), "buttons", CRUSHING, folded=True)] = "no"
    routine: Annotated[bool, Ask(_("Routine: it needs no roll"))] = False
    critical_only: Annotated[bool, Ask(_("Only a critical counts"), folded=True)] = False
    others: Annotated[list[Named], Field(max_length=10), Ask(_("Other circumstances"), folded=True)] = []


class Hardship(Difficulty):
    """With the penalties that depend on what was declared."""

    several: Annotated[bool, Ask(_("One of several actions this turn (−20)"), folded=True)] = False
    swap_penalty: Annotated[
        int,
        Field(ge=-200, le=0),
        Ask(
            _("Penalty for a related skill"), "buttons", {0: 0, **{n: signed(n) for n in (-20, -40, -60)}}, folded=True
        ),
    ] = 0

    def modifiers(self) -> list[tuple[Words, int]]:
        found: list[tuple[Words, int]] = [
            (LEVELS.get(self.modifier, _("Difficulty")), self.modifier),
            *((name, PENALTY) for id, name in CIRCUMSTANCES.items() if id in self.circumstances),
            *((other.name, other.modifier) for other in self.others),
            (_("Several actions"), PENALTY * self.several),
            (_("Related skill"), self.swap_penalty),
        ]
        return [(name, modifier) for name, modifier in found if modifier]

    def net(self, base: int) -> int:
        """The modifier that is rolled. Taking away the whole base leaves just the critical."""
        total = sum(modifier for _name, modifier in self.modifiers())
        total = max(total, 0) if self.crushing == "instead" else total
        return min(total, -base) if self.critical_only else total
