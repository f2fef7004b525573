from fractions import Fraction

import pytest

from rules.core.state import GM
from tests.rules.d100.agents import Agents, read, refused


def percents(hint):
    return {choice.value: 100 * choice.chance for choice in hint.choices}


@pytest.mark.rule("P3", "P6")
def test_declare_difficulty_roll_resolve():
    table = Agents()
    test = table.declare("ada", "Forensics")
    assert table.waits(test) == [(GM, "difficulty")]
    assert percents(table.hints(GM, "set_difficulty", test)["modifier"]) == {20: 79, 0: 59, -20: 39, -40: 19, -60: 5}
    table.move(GM, test, "set_difficulty", modifier=-20)
    assert table.waits(test) == [("ada", "roll")]
    assert table.roll("ada", test, 39).result["outcome"] == "success"
    table.move(GM, test, "resolve")
    assert (table.state(test).step, table.state(test).passed) == ("done", True)


@pytest.mark.rule("P6")
def test_the_skill_can_be_left_to_the_gm():
    table = Agents()
    test = table.do("ada", "d100.test")
    with refused("skill_needed"):
        table.move(GM, test, "set_difficulty")
    with refused("unknown_skill"):
        table.move(GM, test, "set_difficulty", skill="Garrote")
    table.move(GM, test, "set_difficulty", skill="Alerta")
    assert table.state(test).skills == ["Alertness"]


@pytest.mark.rule("P6")
def test_named_circumstances_add_up_and_show_on_the_card():
    table = Agents()
    others = [{"name": "Good notes", "modifier": 15}]
    test = table.ready("ada", "Athletics", modifier=-20, circumstances=["darkness", "darkness"], others=others, time=90)
    card = read(table.card("ada", test))
    assert card == "Athletics 80%, needs 55 or less, takes 1 h 30 min, Hard −20, Darkness −20, Good notes +15"
    assert table.roll("ada", test, 55).spec["modifier"] == -25


@pytest.mark.rule("P6")
def test_a_routine_task_needs_no_roll():
    table = Agents()
    test = table.ready("ada", "Stealth", routine=True)
    assert (table.waits(test), table.state(test).passed, table.rolls) == ([(GM, "resolve")], True, [])


@pytest.mark.rule("P6")
def test_the_form_ticks_several_actions_on_each_of_those_declared_together():
    table = Agents()
    first, alone = table.declare("ada", "Athletics"), table.declare("bruno", "Stealth")
    second = table.declare("ada", "Firearms")
    ticked = [bool(table.hints(GM, "set_difficulty", test)["several"].value) for test in (first, second, alone)]
    assert ticked == [True, True, False]
    table.move(GM, first, "set_difficulty", several=True)
    assert table.roll("ada", first, 50).result["target"] == 60


@pytest.mark.rule("P7")
def test_a_related_skill_at_a_penalty():
    table = Agents()
    test = table.declare("ada", "Locksmith")
    assert table.hints(GM, "set_difficulty", test, skill="Mechanics")["swap_penalty"].folded is False
    table.move(GM, test, "set_difficulty", skill="Mechanics", swap_penalty=-40)
    assert "in place of Locksmith" in read(table.card("ada", test))
    assert table.roll("ada", test, 50).result["target"] == 5


@pytest.mark.rule("P4", "P7")
@pytest.mark.parametrize(("roll", "outcome"), [(8, "critical"), (9, "failure")])
def test_a_roll_where_only_a_critical_counts(roll, outcome):
    table = Agents()
    test = table.ready("ada", "Athletics", modifier=20, critical_only=True)
    assert table.roll("ada", test, roll).result["outcome"] == outcome


@pytest.mark.rule("P8")
def test_a_hopeless_test_warns_of_its_odds_and_can_be_withdrawn():
    table = Agents()
    assert not table.card("ada", table.ready("bruno", "Forensics", modifier=-40)).warnings
    test = table.ready("ada", "Drive", modifier=-40)
    assert "The chance is 3%" in read(table.card("ada", test))
    assert table.roll("ada", test, 2).result["outcome"] == "success"
    table.undo()
    table.move("ada", test, "withdraw")
    assert table.state(test).step == "withdrawn"


@pytest.mark.rule("P9")
def test_crushing_is_suggested_with_both_odds_when_only_a_critical_is_left():
    table = Agents()
    test = table.declare("cruz", "Stealth")
    assert table.hints(GM, "set_difficulty", test, modifier=-40)["crushing"].folded is None
    crushing = table.hints(GM, "set_difficulty", test, modifier=-60)["crushing"]
    assert crushing.folded is False
    assert percents(crushing) == {"no": 5, "instead": 26, "on_top": 0}


@pytest.mark.rule("P9")
@pytest.mark.parametrize(("way", "target"), [("instead", 50), ("on_top", 30)])
def test_crushing_replaces_the_penalty_or_goes_on_top(way, target):
    table = Agents()
    result = table.roll("cruz", table.ready("cruz", "Stealth", modifier=-20, crushing=way), 38).result
    assert (result["roll"], result["target"]) == (83, target)


@pytest.mark.rule("P10")
def test_special_training_ignores_crushing():
    table = Agents()
    test = table.ready("bruno", "Locksmith", crushing="on_top")
    assert table.state(test).chance(table.table.options) == Fraction(74, 100)
    assert table.roll("bruno", test, 83).result["roll"] == 38


@pytest.mark.rule("P4")
@pytest.mark.parametrize(("base", "roll", "outcome"), [(59, 10, "critical"), (7, 7, "critical"), (7, 8, "failure")])
def test_the_option_of_criticals_on_01_to_10(base, roll, outcome):
    table = Agents(flat_criticals=True)
    assert table.roll("ada", table.ready("ada", "Stealth", value=base), roll).result["outcome"] == outcome


@pytest.mark.rule("P5")
@pytest.mark.parametrize(("options", "outcome"), [({}, "failure"), ({"fumble_from": 96}, "fumble")])
def test_the_option_of_a_wider_fumble(options, outcome):
    table = Agents(**options)
    assert table.roll("ada", table.ready("ada", "Stealth"), 96).result["outcome"] == outcome
