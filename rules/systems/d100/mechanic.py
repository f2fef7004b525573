"""Two d10 read as a percentage (P3 to P5, P8 to P10)."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Literal, TypeAlias

from pydantic import Field

from rules.core.display import Die, Reading, Tone
from rules.core.mechanic import Draw, Mechanic, Result, Spec
from rules.core.phrases import Phrase, Words, _, in_context, signed

Outcome: TypeAlias = Literal["fumble", "failure", "success", "critical"]

# From worst to best.
OUTCOMES: dict[Outcome, Phrase] = {
    "fumble": in_context("d100", "Fumble"),
    "failure": in_context("d100", "Failure"),
    "success": in_context("d100", "Success"),
    "critical": in_context("d100", "Critical"),
}
MARKS: dict[Outcome, str] = {"fumble": "!", "failure": "✗", "success": "✓", "critical": "★"}


class D100Spec(Spec):
    skill: int = Field(ge=0, le=1000)
    modifier: int = Field(0, ge=-10_000, le=10_000)
    crushing: bool = False
    trained: bool = False
    critical_max: int | None = Field(None, ge=0, le=100)
    fumble_from: int = Field(100, ge=1, le=100)

    @property
    def target(self) -> int:
        return self.skill + self.modifier

    @property
    def highest_critical(self) -> int:
        return max(1, self.skill // 10) if self.critical_max is None else self.critical_max

    @property
    def hopeless(self) -> bool:
        """The penalty is larger than the base (P8)."""
        return self.target < 0

    @property
    def needs_a_critical(self) -> bool:
        return self.modifier < 0 and self.target <= self.highest_critical

    def digits(self, faces: Sequence[int]) -> list[int]:
        """The tens, then the units."""
        digits = [face % 10 for face in faces]
        return sorted(digits, reverse=not self.trained) if self.trained or self.crushing else digits


class D100Result(Result):
    roll: int
    target: int
    outcome: Outcome
    passed: bool
    margin: int


class D100Test(Mechanic[D100Spec, D100Result]):
    name = "d100.test/1"
    label = _("d100 test")
    spec = D100Spec
    risks = {"critical": in_context("d100", "critical"), "fumble": in_context("d100", "fumble")}

    def roll(self, spec: D100Spec, draw: Draw) -> D100Result:
        return _score(spec, (draw(10), draw(10)))

    def odds(self, spec: D100Spec) -> dict[str, Fraction]:
        ways = Counter(result.outcome for result in every_result(spec))
        each: dict[str, Fraction] = {outcome: Fraction(ways[outcome], 100) for outcome in OUTCOMES}
        return {"passed": each["critical"] + each["success"], **each}

    def spread(self, spec: D100Spec) -> dict[int, Fraction]:
        ways = Counter(result.roll for result in every_result(spec))
        return {roll: Fraction(ways[roll], 100) for roll in sorted(ways)}

    def read(self, spec: D100Spec, faces: Sequence[int]) -> Reading:
        result = self.replay(spec, faces)
        tone: Tone = "good" if result.passed else "bad"
        swapped = spec.digits(faces) != [face % 10 for face in faces]
        places = [_("tens"), _("units")][:: -1 if swapped else 1]
        striking: Tone = tone if result.outcome in ("critical", "fumble") else "plain"
        dice = [Die(10, str(face % 10), striking, place) for face, place in zip(faces, places, strict=True)]
        headline = _("{outcome} with {roll}", outcome=OUTCOMES[result.outcome], roll=str(result.roll).zfill(2))
        return Reading(dice, headline, _reasons(spec, result), tone)


def _score(spec: D100Spec, faces: Sequence[int]) -> D100Result:
    tens, units = spec.digits(faces)
    roll = 10 * tens + units or 100
    outcome: Outcome
    if roll >= spec.fumble_from:
        outcome = "fumble"
    elif roll <= spec.highest_critical:
        outcome = "success" if spec.hopeless else "critical"
    else:
        outcome = "success" if roll <= spec.target else "failure"
    passed = outcome in ("critical", "success")
    return D100Result(roll=roll, target=spec.target, outcome=outcome, passed=passed, margin=spec.skill - roll)


@lru_cache(maxsize=256)
def every_result(spec: D100Spec) -> tuple[D100Result, ...]:
    """One for each of the hundred ways in which the dice can fall."""
    return tuple(_score(spec, faces) for faces in product(range(1, 11), repeat=2))


def _reasons(spec: D100Spec, result: D100Result) -> list[Words]:
    why: list[Words] = [_("Needed {n} or less", n=max(spec.target, spec.highest_critical))]
    if spec.modifier:
        why.append(_("base {base}, modifier {modifier}", base=spec.skill, modifier=signed(spec.modifier)))
    if spec.trained:
        why.append(_("special training makes the lower digit the tens"))
    elif spec.crushing:
        why.append(_("crushing difficulty makes the higher digit the tens"))
    if result.outcome == "fumble":
        why.append(_("a fumble from {n}", n=spec.fumble_from))
    elif result.outcome == "critical":
        why.append(_("a critical up to {n}", n=spec.highest_critical))
    elif result.passed and spec.hopeless:
        why.append(_("no critical, as the penalty is larger than the base"))
    return why


D100_TEST = D100Test()
MECHANICS = [D100_TEST]
