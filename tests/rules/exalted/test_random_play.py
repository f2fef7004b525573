from rules.core.state import GM
from tests.rules.exalted.circle import BOW, FLURRY, KEEN, SKIN, SWORD, WARD, exalted
from tests.rules.random_play import WAYS_OUT, every_move, play_at_random

# Random moves alone seldom get as far as a blow, so each bout starts somewhere along this script.
OPENING = [
    (GM, "exalted.limit", {"character": "ana"}),
    ("ana", "exalted.test", {}),
    (GM, "start_fight", {"fighters": ["ana", "ben", "mob"], "actions": 2, "dice": [1, 1, 10]}),
    ("ana", "declare_actions", {"actions": 2}),
    ("ben", "declare_actions", {"actions": 2, "keep": True}),
    ("mob", "exalted.attack", {"target": "ben", "judged": True}),
]


def crowded_table(seed):
    options = {"initiative_every_turn": seed % 5 == 1, "declare_first": seed % 5 != 2}
    cursed, rich = {"kind": "heart_of_stone", "limit": 9}, [{"kind": "resources", "rating": 4}]
    table = exalted(options, charms=[KEEN, WARD, SKIN, FLURRY], curse=cursed, backgrounds=rich)
    table.seat("ben", caste="twilight", weapons=[BOW])
    table.seat("mob", npc=True, weapons=[SWORD], abilities={"melee": 7}, health={"extras": 4}, darkness=True)
    table.seat("shade", hidden=True, caste=("night", "zenith")[seed % 2], health={"wounds": {"lethal": seed % 2 * 8}})
    table.do(GM, "price_items", items=[{"name": "Jade", "resources": 2}])
    table.do(GM, "lay_map", width=3, height=3)
    table.do("ana", "use_anima", power="terrify")
    for who, move, input in OPENING[: (1, 3, 5, 6)[seed % 4]]:
        table.do(who, move, **input)
    table.requests.clear()
    return table


def test_random_play_keeps_every_count_and_reaches_every_move():
    unseen = {name for name in every_move(crowded_table(0).system) if name.split()[-1] not in WAYS_OUT} | {"undo"}
    for seed in range(80):
        unseen -= play_at_random(crowded_table(seed), seed=seed, turns=20, favouring=unseen, early=0.1).keys()
        if seed >= 11 and not unseen:
            break
    assert unseen == set()
