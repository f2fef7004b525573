import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Post, Roll
from tests.api.program import PLAIN_TESTS, at, nonce
from tests.party import client_of


def test_text_and_html_both_become_safe_html_with_a_page(party, ana):
    plain = ana.post(at(party.scene, "posts/"), text="**—Hola—** <b>", character=str(party.ilse.id).upper())
    rich = ana.post(at(party.scene, "posts/"), html='<p onclick="x()"><em>Mira</em></p>', rolls=None)
    assert (plain["html"], plain["character_name"]) == ("<p><strong>—Hola—</strong> &lt;b&gt;</p>", "Ilse Varr")
    assert (rich["html"], rich["voice"]) == ("<p><em>Mira</em></p>", "ooc")
    assert "—Hola—" in client_of(party.ana).get(plain["url"]).text


def test_a_post_that_cannot_be_made_says_why(party, ana):
    address = at(party.scene, "posts/")
    assert ana.refused(address, text=" ") == (400, "empty_post")
    assert ana.refused(address, text="a", html="b") == (400, "text_and_html")
    assert ana.refused(address, text="a", audiense=[]) == (400, "invalid_input")
    assert ana.refused(address, text="a", character=str(party.tome.id)) == (403, "not_your_character")
    assert ana.refused(address, text="a", rolls=[{"expression": "1d6"}, {"expression": "2d"}])[0] == 400
    assert not Post.objects.exists() and not Roll.objects.exists()


def test_an_empty_audience_is_the_gm_alone_and_the_gm_can_amend_it(party, gm, ana, ben):
    whisper = ana.post(at(party.scene, "posts/"), text="Psst.", audience=[], rolls=[{"expression": "1d6"}])
    assert gm.all(at(party.scene, "posts/")) == [whisper]
    assert ben.all(at(party.scene, "posts/")) == ben.all(at(party.campaign, "rolls/")) == []
    gm.ask("put", f"posts/{whisper['id']}/audience/", {"audience": [str(party.tome.id)]})
    assert ben.get(f"posts/{whisper['id']}/")["rolls"] == whisper["rolls"]
    assert gm.refused(f"posts/{whisper['id']}/audience/", "put") == (400, "invalid_input")


@pytest.mark.rule("R1")
def test_a_post_with_rolls_sent_twice_is_one_post(party, ana):
    rolls = [{"expression": "2d6+3", "nonce": nonce(), "reason": "Haggling"}, {"expression": "d20", "nonce": nonce()}]
    first, again = (ana.post(at(party.scene, "posts/"), text="Deal?", rolls=rolls) for _twice in range(2))
    assert first == again and Post.objects.count() == 1
    assert [(roll["nonce"], roll["post"]) for roll in first["rolls"]] == [(r["nonce"], first["id"]) for r in rolls]
    assert ana.refused(at(party.scene, "posts/"), text="Or not?", rolls=rolls) == (409, "nonce_used")


@pytest.mark.rule("R2")
def test_editing_or_deleting_a_post_leaves_its_roll(party, ana, ben):
    post = ana.post(at(party.scene, "posts/"), text="First.", rolls=[{"expression": "1d6"}])
    address = f"posts/{post['id']}/"
    assert ben.refused(address, "patch", text="Mine.") == (403, "not_your_post")
    assert ana.patch(address, text="Second.")["html"] == "<p>Second.</p>"
    deleted = ana.ask("delete", address)
    assert (deleted["deleted"], deleted["html"], deleted["rolls"]) == (True, "", post["rolls"])


def test_one_post_answers_several_actions_or_none(party, gm):
    actions = [party.declare(party.ana, party.ilse, PLAIN_TESTS["dune"][0]) for _twice in range(2)]
    moves = [{"move": "set_difficulty", "action": str(action.id), "input": {"difficulty": 1}} for action in actions]
    bad = {"text": "Both.", "moves": [moves[0], moves[1] | {"move": "resolve"}]}
    assert gm.send("post", at(party.scene, "posts/"), bad).json()["index"] == 1
    assert gm.get(at(actions[0]))["step"] == "difficulty"
    assert gm.post(at(party.scene, "posts/"), text="Both.", moves=moves)["answers"] == [str(a.id) for a in actions]
    assert [action["step"] for action in gm.all(at(party.campaign, "queue/"))] == ["roll", "roll"]


def test_a_cursor_tells_nothing_of_the_whispers_in_between(party, ben):
    shown, whispers = [], []
    for n in range(3):
        shown.append(party.post(party.ana, f"Aloud {n}"))
        whispers.append(party.post(party.gm, "Psst.", to=[]))
    page = ben.get(at(party.scene, "posts/?limit=2"))
    assert page["next"].endswith(f"?cursor={shown[1].id}&limit=2")
    assert [post["id"] for post in ben.get(page["next"])["results"]] == [str(shown[2].id)]
    assert ben.get(at(party.scene, "posts/?limit=3"))["next"] is None
    assert ben.refused(at(party.scene, f"posts/?cursor={whispers[0].id}"), "get") == (400, "bad_cursor")


def test_a_page_of_posts_takes_as_many_queries_however_long_it_is(party, ana):
    def queries():
        with CaptureQueriesContext(connection) as made:
            ana.get(at(party.scene, "posts/"))
        return len(made)

    def play():
        ana.post(at(party.scene, "posts/"), text="Psst.", audience=[], rolls=[{"expression": "1d6"}])
        party.declare(party.ana, party.ilse, {})

    play()
    few = queries()
    play(), play()
    assert queries() == few
