"""Exact odds, uncached, against icepool"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.comparison import Comparison, ask_peer
from benchmarks.timing import seconds_per_call
from rules.mechanics import odds

HELPERS = [
    {"skill": 5, "drive": 6, "focus": False},
    {"skill": 7, "drive": 5, "focus": True},
    {"skill": 4, "drive": 8, "focus": False},
]
CASES: dict[str, tuple[str, dict[str, Any]]] = {
    "Dune, 5d20 with three helpers": (
        "dune.test/1",
        {"skill": 6, "drive": 7, "focus": True, "pool": 5, "difficulty": 4, "helpers": HELPERS},
    ),
    "Exalted, 10d10": ("exalted.pool/1", {"pool": 10, "difficulty": 3}),
    "Exalted, 40d10": ("exalted.pool/1", {"pool": 40, "difficulty": 15}),
}


def measure() -> Iterator[Comparison]:
    for case, (mechanic, spec) in CASES.items():
        theirs = ask_peer("icepool_odds", mechanic, spec)
        if str(odds(mechanic, spec)["passed"]) != theirs["passed"]:
            raise SystemExit(f"{case}: icepool gives another chance to pass, {theirs['passed']}")
        yield Comparison(case, seconds_per_call(partial(odds, mechanic, spec)), theirs["seconds"], target=10)
