import pytest

from tests.rules.dune.cast import new_table, ready, rolled
from tests.rules.dune.skirmish import manoeuvre, skirmish, step, use
from tests.rules.random_play import every_move, play_at_random


def bad_dice():
    table = new_table(momentum=3, threat=20, options={"quality_adds": True})
    table.do("gm", "open_track", kind="race", name="The search", rival="The alarm")
    for stance in ("supports", "supports", "challenge"):
        rolled(table, [19, 20], stance=stance, track="The search")
    table.do("ilse", "dune.recovery", way="shift")
    return table


def before_the_dice():
    table = new_table(momentum=6, threat=20, options={"one_before_rolling": True})
    table.move("tome", ready(table, 0, stance="supports"), "help", skill="move", drive="duty")
    table.move("gm", table.do("ilse", "dune.contest", against="tome", skill="move", drive="duty"), "oppose")
    return table


def after_moves():
    table = skirmish(momentum=4, threat=20)
    for faces in ([19, 19], [3, 4], [19, 19], [3, 4]):
        table.do("gm", "give_turn", fighter="ilse")
        table.do("gm", "place_character", fighter="ilse", zone=table.scene.conflict.zones[0].id)
        manoeuvre(table, "bold", faces)
    return table


def end_of_a_round():
    table = skirmish(momentum=4, threat=20)
    for who in ("ilse", "steward", "tome", "gm"):
        step(table, who, "Cover")
    return table


def with_secrets():
    table = skirmish(momentum=4, threat=20, kind="intrigue")
    table.seat("spy", hidden=True, assets=[{"name": "Wire"}])
    table.do("gm", "place_character", fighter="spy")
    table.do("gm", "place_asset", name="Rumour", owner="steward", owner_hidden=True)
    use(table, "ilse", target="steward")
    return table


STARTS = (new_table, bad_dice, before_the_dice, after_moves, end_of_a_round, with_secrets)


def names(moves):
    """Every kind of test shares its moves, so each counts wherever it was made."""
    return {move.split()[-1] for move in moves}


@pytest.mark.rule("D7", "D15", "D24")
def test_random_play_keeps_every_count_and_reaches_every_move():
    """Some moves are open only for a moment, so play starts from several points."""
    unseen = {"undo", *names(every_move(new_table().system))}
    for seed, start in enumerate(STARTS * 20):
        first_pass = seed < len(STARTS)
        unseen -= names(play_at_random(start(), seed=seed, turns=70 if first_pass else 10, favouring=unseen))
        if not (unseen or first_pass):
            break
    assert unseen == set()
