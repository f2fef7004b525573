"""Comparing rolls with each other (P11)."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Protocol

from rules.systems.d100.mechanic import OUTCOMES, D100Spec, Outcome, every_result


class Scored(Protocol):
    @property
    def outcome(self) -> Outcome: ...

    @property
    def margin(self) -> int: ...


def strength(roll: Scored) -> tuple[int, int]:
    return list(OUTCOMES).index(roll.outcome), roll.margin


def winner(rolls: Mapping[str, Scored]) -> str | None:
    """Nobody, if all fumble or the best are exactly tied."""
    first, *others = sorted(rolls, key=lambda side: strength(rolls[side]), reverse=True)
    tied = any(strength(rolls[other]) == strength(rolls[first]) for other in others)
    return None if tied or rolls[first].outcome == "fumble" else first


def chances_to_win(specs: Sequence[D100Spec]) -> list[Fraction]:
    """Each side's exact chance of winning one round."""
    ranked = [sorted(map(strength, every_result(spec))) for spec in specs]
    chances = []
    for index, spec in enumerate(specs):
        rivals = ranked[:index] + ranked[index + 1 :]
        own = [strength(result) for result in every_result(spec) if result.outcome != "fumble"]
        ways = sum(prod(bisect_left(rival, roll) for rival in rivals) for roll in own)
        chances.append(Fraction(ways, 100 ** len(specs)))
    return chances
