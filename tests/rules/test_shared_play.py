from collections import Counter

from rules.registry import systems
from tests.rules.random_play import play_at_random
from tests.rules.tabletop import Tabletop

FAVOURED = {"call", "set_standing_difficulty", "run_next"}


def test_calls_plans_and_orders_hold_up_under_random_play_in_every_game():
    made = Counter()
    for system in systems():
        for seed in range(6):
            table = Tabletop(system)
            for name in ("ana", "ben", "cy"):
                table.seat(name)
            table.seat("spy", hidden=True)
            made += play_at_random(table, seed=seed, turns=60, favouring=FAVOURED, early=0.4)
    assert {*FAVOURED, "call answer", "call tally", "call skip", "plan", "plan start", "plan follow"} <= set(made)
