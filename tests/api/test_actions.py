import pytest
from jsonschema import Draft202012Validator

from campaigns.models import Post, Roll
from tests.api.program import PLAIN_TESTS, Program, at, nonce
from tests.party import Party, loaded_dice

APPROACH = PLAIN_TESTS["dune"][0]


def names(moves):
    return [move["move"] for move in moves]


def moves_of(action):
    return f"actions/{action['id']}/moves/"


@pytest.mark.parametrize("system", PLAIN_TESTS)
def test_the_plain_test_runs_the_same_way_in_every_game(db, system):
    party = Party(system)
    gm, ana, (approach, difficulty) = Program(party.gm), Program(party.ana), PLAIN_TESTS[system]
    action = ana.post(
        at(party.scene, "actions/"), kind=f"{system}.test", character=str(party.ilse.id), text="I try.", input=approach
    )
    assert (action["step"], [wait["who"] for wait in action["waiting_on"]]) == ("difficulty", ["gm"])

    [queued] = gm.all(at(party.campaign, "queue/"))
    [offered] = [move for move in queued["moves"] if move["move"] == "set_difficulty"]
    Draft202012Validator.check_schema(offered["schema"])
    Draft202012Validator(offered["schema"]).validate(difficulty)
    action = gm.move(queued, "set_difficulty", difficulty, version=queued["version"])
    assert [(wait["who"], wait["step"]) for wait in action["waiting_on"]] == [(str(party.ilse.id), "roll")]

    action = ana.move(action, "roll", {}, nonce=(sent := nonce()), version=action["version"])
    assert action["step"] == "resolve"
    assert [(roll["nonce"], roll["nonce_from"]) for roll in action["rolls"]] == [(sent, "roller")]
    assert gm.move(action, "resolve", {})["step"] == "done"
    assert gm.all(at(party.campaign, "queue/")) == []
    assert ana.all(at(party.campaign, "rolls/")) == action["rolls"]


def test_each_reader_is_offered_their_own_moves(party, gm, ana, ben, declared):
    action = gm.move(declared, "set_difficulty", {"difficulty": 1})
    assert "roll" not in names(action["moves"]) and "roll" in names(action["moves_on_behalf"])
    assert {"roll", "withdraw"} <= set(names(ana.get(f"actions/{action['id']}/")["moves"]))
    assert "roll" not in names(ben.get(f"actions/{action['id']}/")["moves"])
    assert ben.all(at(party.campaign, "queue/")) == []


def test_a_schema_has_the_forms_labels_choices_and_odds_in_the_callers_language(gm, declared):
    action = gm.send("get", f"actions/{declared['id']}/", **{"Accept-Language": "es"}).json()
    field = action["moves"][names(action["moves"]).index("set_difficulty")]["schema"]["properties"]["difficulty"]
    chances = [choice["chance"] for choice in field["x-choices"]]
    assert field["title"] == "Dificultad"
    assert chances[0] == 1 and chances == sorted(chances, reverse=True)


def test_refusals_have_a_status_a_code_and_the_field_at_fault(party, gm, ana, declared):
    assert ana.refused(moves_of(declared), move="set_difficulty") == (403, "not_your_move")
    assert ana.refused(moves_of(declared), move="roll") == (409, "out_of_turn")
    assert gm.refused(moves_of(declared), move="dance") == (400, "unknown_move")
    assert gm.refused(moves_of(declared), move="withdraw", nonce="abc") == (400, "bad_nonce")
    assert gm.refused(at(party.scene, "actions/"), kind="spend_threat") == (400, "unknown_kind")
    problem = gm.send("post", moves_of(declared), {"move": "set_difficulty", "input": {"difficulty": -1}}).json()
    assert (problem["field"], problem["detail"]) == ("difficulty", "difficulty: It must be at least 0.")


@pytest.mark.rule("R6")
def test_a_roll_on_terms_that_have_changed_is_stale(gm, ana, declared):
    seen = gm.move(declared, "set_difficulty", {"difficulty": 1})
    gm.move(declared, "set_difficulty", {"difficulty": 3})
    assert ana.refused(moves_of(declared), move="roll", version=seen["version"]) == (409, "stale")
    assert not Roll.objects.exists()


@pytest.mark.rule("R1")
def test_the_same_request_again_gives_the_first_roll_and_another_with_its_nonce_is_a_conflict(gm, ana, declared):
    seen = gm.move(declared, "set_difficulty", {"difficulty": 1})
    request = {"nonce": nonce(), "version": seen["version"], "text": "Now."}
    first, again = ana.move(seen, "roll", **request), ana.move(seen, "roll", **request)
    assert first == again and Roll.objects.count() == 1 and Post.objects.count() == 2
    assert ana.refused(moves_of(seen), move="roll", **request | {"text": "Later."}) == (409, "nonce_used")


def test_the_gm_rolls_for_a_player_only_by_saying_so(party, gm, declared):
    gm.move(declared, "set_difficulty", {"difficulty": 1})
    assert gm.refused(moves_of(declared), move="roll") == (403, "not_your_move")
    assert gm.move(declared, "roll", on_behalf=True)["rolls"][0]["on_behalf_of"] == str(party.ana)


def test_a_standing_order_rolls_when_the_difficulty_is_set(party, gm, ana):
    order = {"min_chance": 1, "nonce": nonce(), "input": {}}
    action = ana.post(at(party.scene, "actions/"), kind="dune.test", input=APPROACH, text="Go.", order=order)
    [roll] = gm.move(action, "set_difficulty", {"difficulty": 1})["rolls"]
    assert (roll["nonce"], roll["nonce_from"]) == (order["nonce"], "advance")


@pytest.mark.rule("S6")
def test_a_secret_test_is_the_gms_alone(party, gm, ana):
    npc = party.character(party.gm, "The steward", kind="npc")
    action = gm.post(at(party.scene, "actions/"), kind="dune.test", character=str(npc.id), input=APPROACH, secret=True)
    gm.move(action, "set_difficulty", {"difficulty": 1})
    assert len(gm.move(action, "roll")["rolls"]) == 1
    assert ana.refused(f"actions/{action['id']}/", "get") == (404, "not_found")
    assert ana.all(at(party.campaign, "rolls/")) == ana.all(at(party.scene, "posts/")) == []


def test_a_hidden_npc_who_acts_in_the_open_is_only_someone(party, gm, ana):
    npc = party.character(party.gm, "The poisoner", kind="hidden")
    action = gm.post(at(party.scene, "actions/"), kind="dune.test", character=str(npc.id), input=APPROACH, text="Hush.")
    gm.move(action, "set_difficulty", {"difficulty": 1})
    seen = str([ana.get(f"actions/{action['id']}/"), ana.all(at(party.scene, "posts/"))])
    assert "Someone" in seen and str(npc.id) not in seen and npc.name not in seen


def test_an_action_is_attached_to_a_post_already_written(party, gm, ben):
    post = party.post(party.ana, "She climbs.", voice=party.ilse)
    asked = {"kind": "dune.test", "post": str(post.id)}
    assert ben.refused(at(party.scene, "actions/"), **asked) == (403, "not_your_post")
    assert gm.refused(at(party.scene, "actions/"), audience=[], **asked) == (400, "audience_of_post")
    action = gm.post(at(party.scene, "actions/"), character=str(party.ilse.id), **asked)
    assert gm.get(at(post))["actions"] == [action["id"]]


def test_threat_is_spent_on_a_post_and_shows_there_and_in_the_history(party, gm, ana):
    party.set_pools(threat=5)
    post = party.post(party.ana, "She climbs.")
    assert "spend_threat" in names(gm.all(at(party.scene, "moves/")))
    assert "spend_threat" not in names(ana.all(at(party.scene, "moves/")))
    made = gm.post(at(party.scene, "moves/"), move="spend_threat", input={"amount": 2}, post=str(post.id))
    assert (made["post"]["id"], made["pools"]["threat"]) == (str(post.id), 3)
    assert "2 Threat" in ana.get(at(post))["story"][0]["text"]
    last = ana.all(at(party.campaign, "pools/history/?limit=1"))[-1]
    assert [last[key] for key in ("path", "before", "after", "post")] == [["threat"], 5, 3, str(post.id)]


def test_a_preview_gives_exact_odds_or_the_refusal_and_rolls_nothing(party, gm, declared):
    gm.move(declared, "set_difficulty", {"difficulty": 1})
    reader, address = Program(party.ana, can_write=False), f"actions/{declared['id']}/preview/"
    with loaded_dice():
        assert reader.post(address, move="roll")["mechanic"] == "dune.test/1"
        assert reader.post(address, move="roll", input={"dice": 3})["refusal"]["code"] == "not_enough_momentum"
        free = reader.post(at(party.scene, "preview/"), move="roll_dice", input={"expression": "2d6+1>=8"})
    assert free["odds"]["passed"] == "7/12"


def test_undo_voids_the_roll_and_a_resend_takes_back_no_more(gm, ana, declared):
    gm.move(declared, "set_difficulty", {"difficulty": 1})
    ana.move(declared, "roll")
    address = f"actions/{declared['id']}/undo/"
    assert ana.refused(address) == ana.refused(address, "get") == (403, "gm_only")
    last = gm.get(address)
    action = gm.post(address, request=last["request"], reason="Too soon")
    assert (last["moves"], action["step"], action["rolls"][0]["void"]) == (["roll"], "roll", True)
    assert gm.refused(address, request=last["request"]) == (409, "stale")


@pytest.mark.rule("R4")
def test_a_correction_scores_the_same_dice_again(gm, ana, declared):
    gm.move(declared, "set_difficulty", {"difficulty": 3})
    with loaded_dice(2, 19):
        [roll] = ana.move(declared, "roll")["rolls"]
    mended = gm.post(f"rolls/{roll['id']}/correct/", input={"difficulty": 1}, reason="It was easy")
    assert mended["dice"] == roll["dice"]
    assert (mended["result"]["passed"], mended["correction"]["result"]["passed"]) == (False, True)


def test_a_declaration_can_wait_on_the_one_before_it(party, gm, ana):
    moves = [{"move": "dune.test", "input": APPROACH}, {"move": "dune.test", "input": APPROACH, "when": "if_passed"}]
    post = ana.post(at(party.scene, "posts/"), text="In, then up.", character=str(party.ilse.id), moves=moves)
    first, second = (gm.get(f"actions/{id}/") for id in post["actions"])
    assert first["step"] == "difficulty" != second["step"]
    gm.move(first, "settle", {"passed": True})
    assert [action["step"] for action in gm.all(at(party.campaign, "queue/"))] == ["difficulty"]
