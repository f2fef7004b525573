from collections import Counter

from tests.rules.random_play import every_move, play_at_random
from tests.rules.tabletop import Tabletop


def test_random_play_keeps_every_count_and_reaches_every_move():
    made = Counter()
    for seed in range(4):
        table = Tabletop("dune", pools={"threat": 30})
        table.seat("ilse", focuses=["Deduction"])
        table.seat("tome")
        table.seat("steward", npc=True)
        made += play_at_random(table, seed=seed, turns=150)
    assert set(made) >= {"undo", *every_move(table.system)}
