"""The chance to pass by icepool. Each call builds its dice anew, since a `Die` remembers its sums."""

import json
import sys
from fractions import Fraction
from typing import Any

from icepool import Die

from benchmarks.timing import serve


def dune_die(hand: dict[str, Any]) -> Any:
    doubles, target = hand["skill"] if hand["focus"] else 1, hand["skill"] + hand["drive"]
    return Die({2: doubles, 1: target - doubles, 0: 20 - target})


def dune(spec: dict[str, Any]) -> Fraction:
    leader = spec["pool"] @ dune_die(spec)
    first, *others = map(dune_die, spec["helpers"])
    helped = sum(others, first)
    successes = leader.map(lambda scored: helped + scored if scored else 0)
    return Fraction(successes.probability(">=", spec["difficulty"]))


def exalted(spec: dict[str, Any]) -> Fraction:
    successes = spec["pool"] @ Die({0: 6, 1: 3, 2: 1})
    return Fraction(successes.probability(">=", spec["difficulty"]))


if __name__ == "__main__":
    mechanic, spec = map(json.loads, sys.argv[1:])
    chance = {"dune.test/1": dune, "exalted.pool/1": exalted}[mechanic]
    serve(lambda: chance(spec))
