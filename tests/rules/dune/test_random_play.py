from collections import Counter

import pytest

from tests.rules.dune.cast import new_table
from tests.rules.random_play import every_move, play_at_random

SEEDS = range(6)


def names(moves):
    """Every kind of test shares its moves, so each counts wherever it was made."""
    return {move.split()[-1] for move in moves}


@pytest.mark.rule("D7", "D15", "D24")
def test_random_play_keeps_every_count_and_reaches_every_move():
    made = Counter()
    for seed in SEEDS:
        options = {"one_before_rolling": seed % 3 == 2, "quality_adds": seed % 2 == 1}
        table = new_table(momentum=4, threat=40, options=options)
        table.seat("spy", hidden=True, assets=[{"name": "Wire"}])
        if seed % 2:
            table.do("gm", "start_conflict", party=["ilse", "tome"], opposition=["steward", "spy"])
        made += play_at_random(table, seed=seed, turns=300)
    assert {"undo", *names(every_move(table.system))} - names(made) == set()
