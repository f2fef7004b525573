import csv
import io
import json

import pytest

from tests.api.program import at


@pytest.fixture
def rolled(party, gm, ana):
    """Ilse's roll, a secret one, and the GM's in another scene."""
    posts = [
        ana.post(at(party.scene, "posts/"), character=str(party.ilse.id), rolls=[{"expression": "d6", "reason": "=1"}]),
        gm.post(at(party.scene, "posts/"), rolls=[{"expression": "d8", "secrecy": "secret"}]),
        gm.post(at(party.open_scene("The stair"), "posts/"), rolls=[{"expression": "d10"}]),
    ]
    return [post["rolls"][0] for post in posts]


def test_the_log_is_filtered_and_paged(party, gm, ana, rolled):
    def found(query, by=gm):
        return [rolled.index(roll) for roll in by.all(at(party.campaign, f"rolls/?{query}"))]

    assert found("limit=1") == found("mechanic=dice/1&scene=") == found("since=2020-01-01") == [0, 1, 2]
    assert found("limit=1", ana) == [0, 2]
    assert found(f"after={rolled[0]['n']}") == [1, 2]
    assert found(f"scene={party.scene.id}&limit=1") == [0, 1]
    assert found(f"character={party.ilse.id}") == [0]
    assert found("mechanic=dune.test/1") == found("since=2999-01-01T10:00:00+02:00") == found(f"after={10**30}") == []
    assert gm.refused(at(party.campaign, "rolls/?since=yesterday"), "get") == (400, "invalid_input")


@pytest.mark.rule("W6")
@pytest.mark.parametrize("accept", ["*/*", "text/csv", "application/json"])
def test_csv_streams_the_whole_log_whatever_the_accept_header(party, ana, rolled, accept):
    text = ana.download(at(party.campaign, "rolls/?format=csv&limit=1"), Accept=accept)
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(int(row["n"]), row["reason"]) for row in rows] == [(rolled[0]["n"], "'=1"), (rolled[2]["n"], "")]


@pytest.mark.rule("S6")
def test_a_secret_roll_is_sealed_until_the_gm_reveals_it(party, gm, ana, rolled):
    def tail():
        lines = ana.download(at(party.campaign, f"ledger/?after={rolled[0]['n']}")).splitlines()
        return [json.loads(line) for line in lines]

    secret = f"rolls/{rolled[1]['id']}/"
    assert (tail()[0]["n"], tail()[0]["body"], list(tail()[-1])) == (rolled[1]["n"], None, ["head"])
    assert ana.refused(secret, "get") == (404, "not_found")
    gm.post(secret + "reveal/")
    assert json.loads(tail()[0]["body"])["dice"] == ana.get(secret)["dice"] == rolled[1]["dice"]


def test_only_the_gm_voids_a_roll_and_only_once(gm, ana, rolled):
    address = f"rolls/{rolled[0]['id']}/void/"
    assert ana.refused(address, reason="Bad luck") == (403, "gm_only")
    assert gm.post(address, reason="Wrong scene")["void"] is True
    assert gm.refused(address, reason="Again") == (409, "already_void")


def test_saved_rolls_are_their_owners_alone(party, gm, ana):
    address = at(party.campaign, "saved-rolls/")
    saved = ana.post(address, name="Haggling", expression="2d6+3")
    assert (ana.all(address), gm.all(address)) == ([saved], [])
    assert gm.refused(f"{address}{saved['id']}/", "delete") == (404, "not_found")
    assert ana.ask("delete", f"{address}{saved['id']}/")["results"] == []
