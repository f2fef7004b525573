"""The state of a test, and the base that comes of those who take part in it (P13 to P15)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, TypeAlias

from rules.core.documents import Part
from rules.core.phrases import Phrase, Words, _
from rules.core.turn import Play
from rules.systems.d100.difficulty import Hardship
from rules.systems.d100.mechanic import D100_TEST, D100Spec, Outcome
from rules.systems.d100.names import key, shown_together
from rules.systems.d100.ratings import percentage, rating, skills_among
from rules.systems.d100.table import D100Table, Options
from rules.systems.d100.turns import Undertaking

Teamwork: TypeAlias = Literal["help", "shared"]

TEAMWORK: dict[Teamwork, Phrase] = {
    "help": _("They help: each adds a tenth"),
    "shared": _("It is shared: the mean of all"),
}
MOST_HELPERS = 20
CERTAIN = 100


class Hand(Part):
    """Somebody who takes part, with their numbers as they were when the terms were last set."""

    character: str | None = None
    value: int = 0
    trained: bool = False
    typed: bool = False  # the GM gave the value, whatever the sheet says


class Attempt(Undertaking):
    skills: list[str] = []  # several make a combined test
    declared: list[str] = []
    leader: Hand = Hand()
    helpers: list[Hand] = []
    teamwork: Teamwork = "help"
    most_helpers: int | None = None
    hardship: Hardship | None = None
    target: str = ""  # what an exclusive attempt is made on
    at_once: bool = False  # the GM's own test, to be rolled as it is declared
    outcome: Outcome | None = None

    @property
    def hands(self) -> list[Hand]:
        return [self.leader, *self.helpers]

    @property
    def characters(self) -> list[str]:
        return [hand.character for hand in self.hands if hand.character]

    @property
    def base(self) -> int:
        if self.teamwork == "shared":
            return sum(hand.value for hand in self.hands) // len(self.hands)
        return self.leader.value + sum(hand.value // 10 for hand in self.helpers)

    @property
    def trained(self) -> bool:
        return all(hand.trained for hand in self.hands) if self.teamwork == "shared" else self.leader.trained

    def use(self, table: D100Table, names: Sequence[str], value: int | None = None) -> None:
        """Takes these skills, and everybody's values in them."""
        known = skills_among(table, self.characters)
        skills = list({key(name): known.get(key(name), name) for name in names if name}.values())
        for hand in self.hands:
            hand.typed &= skills == self.skills or not self.skills
            on_sheet, hand.trained = rating(table, hand.character, skills)
            hand.value = hand.value if hand.typed else on_sheet
        self.skills = skills
        if value is not None:
            self.leader.value, self.leader.typed = value, True

    def spec(self, options: Options) -> D100Spec:
        hardship = self.hardship or Hardship()
        return options.spec(
            self.base, hardship.net(self.base), trained=self.trained, crushing=hardship.crushing != "no"
        )

    @property
    def certain(self) -> bool:
        hardship = self.hardship
        return hardship is not None and (hardship.routine or self.base + hardship.net(self.base) >= CERTAIN)

    def chance(self, options: Options) -> Fraction:
        return Fraction(1) if self.certain else D100_TEST.odds(self.spec(options))["passed"]

    def title(self) -> Words:
        if not self.skills:
            return _("A test, with the skill left to the GM")
        return _("{name} {value}", name=shown_together(self.skills), value=percentage(self.base, self.trained))


def succeed_if_certain(play: Play[Attempt, D100Table]) -> None:
    attempt = play.state
    if attempt.step == "roll" and attempt.hardship and attempt.certain:
        attempt.decide(play.table, passed=True)
        if attempt.hardship.routine:
            play.tell(_("A routine task: it works without a roll."))
        else:
            play.tell(_("The chance reaches 100%: it works without a roll."))
