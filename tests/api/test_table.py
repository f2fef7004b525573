import pytest

from tests.api.program import Program, at
from tests.party import Party, new_user


def test_a_campaign_is_started_renamed_and_listed_for_its_members_alone(party, ana):
    made = ana.post("campaigns/", name="Mine", system="dune")
    renamed = ana.patch(f"campaigns/{made['id']}/", name="Ours")
    assert (renamed["name"], renamed["role"], renamed["public"]) == ("Ours", "gm", False)
    assert [campaign["name"] for campaign in ana.all("campaigns/?limit=1")] == ["The Salt Ledger", "Ours"]
    assert Program(new_user("eve")).all("campaigns/") == []
    assert ana.refused(at(party.campaign), "patch", public=True) == (403, "gm_only")


@pytest.mark.rule("S2")
def test_naming_who_is_in_a_scene_limits_it(party, gm, ben):
    scene = gm.post(at(party.campaign, "scenes/"), title="The vault", characters=[str(party.ilse.id)])
    assert gm.patch(f"scenes/{scene['id']}/", title="The old vault") == scene | {"title": "The old vault"}
    assert [seen["title"] for seen in ben.all(at(party.campaign, "scenes/"))] == ["The cistern"]
    gm.patch(f"scenes/{scene['id']}/", characters=[str(party.tome.id)])
    assert ben.get(f"scenes/{scene['id']}/")["limited"]


@pytest.mark.rule("R8")
def test_closing_a_scene_or_retiring_a_character_asks_about_open_actions(party, gm, ana, declared):
    assert gm.refused(at(party.scene, "close/")) == gm.refused(at(party.ilse, "retire/")) == (409, "actions_pending")
    assert gm.post(at(party.scene, "close/"), withdraw_actions=True)["closed"]
    assert ana.get(f"actions/{declared['id']}/")["step"] == "withdrawn"
    assert ana.refused(at(party.scene, "posts/"), text="Wait!") == (409, "scene_closed")
    assert not gm.post(at(party.scene, "reopen/"))["closed"]
    assert gm.post(at(party.ilse, "retire/"))["retired"] and not gm.post(at(party.ilse, "bring-back/"))["retired"]


def test_a_sheet_is_edited_in_part_and_the_change_is_in_its_history(party, ana, ben):
    before = ana.get(at(party.ilse))["sheet"]
    after = ana.patch(at(party.ilse), sheet={"skills": {"move": 8}}, reason="Training")["sheet"]
    assert after == before | {"skills": before["skills"] | {"move": 8}}
    [change] = ben.all(at(party.ilse, "history/"))
    assert (change["path"], change["after"], change["reason"]) == (["skills", "move"], 8, "Training")
    assert ben.refused(at(party.ilse), "patch", name="Mine") == (403, "not_your_character")
    assert ana.refused(at(party.ilse), "patch", kind="npc") == (403, "gm_only")
    assert ana.get(at(party.campaign, "schemas/"))["sheet"]["properties"]["skills"]["title"] == "Skills"


def test_the_gm_hides_reveals_and_hands_out_a_character(party, gm, ana):
    made = gm.post(at(party.campaign, "characters/"), name="The steward", kind="hidden")
    address = f"characters/{made['id']}/"
    assert [each["name"] for each in ana.all(at(party.campaign, "characters/"))] == ["Ilse Varr", "Tomé Rask"]
    gm.patch(address, kind="npc")
    assert ana.get(address)["sheet"] is None
    assert ana.refused(address + "history/", "get") == ana.refused(address + "experience/", "get") == (404, "not_found")
    [seat] = [member for member in gm.all(at(party.campaign, "members/")) if member["username"] == str(party.ana)]
    gm.patch(address, owner=seat["id"])
    assert ana.get(address)["mine"] and ana.get(address)["sheet"] == made["sheet"]
    assert gm.patch(address, owner=None)["owner"] is None


def test_experience_is_awarded_asked_for_and_approved(party, gm, ana):
    assert ana.refused(at(party.ilse, "awards/"), points=5) == (403, "gm_only")
    gm.post(at(party.ilse, "awards/"), points=5, note="The cistern")
    line = ana.post(at(party.ilse, "purchases/"), note="A focus", cost=3)
    assert gm.all(at(party.campaign, "purchases/")) == [line]
    gm.post(at(party.ilse, f"purchases/{line['id']}/"), approve=True)
    log = ana.get(at(party.ilse, "experience/"))
    assert ([each["status"] for each in log["results"]], log["unspent"]) == (["awarded", "approved"], 2)


@pytest.mark.parametrize(
    ("place", "field", "value"),
    [
        ("pools/", "momentum", 4),
        ("house-rules/", "momentum_fades", False),
    ],
)
def test_only_the_gm_sets_values_by_hand(party, gm, ana, place, field, value):
    address = at(party.campaign, place)
    assert ana.refused(address, "patch", values={field: value}) == (403, "gm_only")
    assert gm.refused(address, "patch", values={field: "many"}) == (400, "invalid_input")
    assert gm.patch(address, values={field: value})["values"][field] == ana.get(address)["values"][field] == value


def test_a_scenes_state_is_set_by_hand_but_not_the_rules_own_bookkeeping(db):
    party = Party("d100")
    gm, address = Program(party.gm), at(party.scene, "state/")
    state = gm.get(address)["values"]
    assert gm.patch(address, values=state)["values"] == state
    assert gm.refused(address, "patch", values={"round": {"order": ["nobody"]}}) == (400, "kept_by_rules")
