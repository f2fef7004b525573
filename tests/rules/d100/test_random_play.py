from collections import Counter

from tests.rules.random_play import every_move, play_at_random
from tests.rules.tabletop import Tabletop


def alike(moves):
    """A combat action has the very moves of a test."""
    return {move.replace("d100.combat ", "d100.test ") for move in moves}


def test_random_play_keeps_the_table_sound_and_reaches_every_move():
    made = Counter()
    for seed in range(4):
        table = Tabletop("d100", options={"fumble_from": 80, "flat_criticals": seed % 2 == 1})
        table.seat("ada", skills=[{"name": "Stealth", "value": 85, "trained": True}, {"name": "Latín", "value": 5}])
        table.seat("bruno")
        table.seat("guard", npc=True)
        table.seat("mole", hidden=True)
        for leader in ("ada", "bruno"):  # chance alone seldom declares a shared test
            table.do(leader, "d100.test", teamwork="shared")
        made += play_at_random(table, seed=seed, turns=200)
    assert made["d100.combat roll"]
    assert alike({"undo", *every_move(table.system)}) - alike(made) == set()
