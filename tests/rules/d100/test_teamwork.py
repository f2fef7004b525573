import pytest

from rules.core.state import GM
from tests.rules.d100.agents import Agents, read, refused


@pytest.mark.rule("P13")
def test_a_combined_test_is_against_the_mean_rounded_down():
    table = Agents()
    test = table.declare("ada", "Mechanics", combined=["Armas de Fuego", "mecánica"])
    table.move(GM, test, "set_difficulty")
    assert read(table.card("ada", test)).startswith("Mechanics + Firearms 57%, combined")
    assert table.roll("ada", test, 5).result["outcome"] == "critical"


@pytest.mark.rule("P10", "P13")
def test_training_counts_in_a_combined_test_only_if_every_skill_has_it():
    table = Agents()
    assert table.roll("bruno", table.ready("bruno", "Locksmith", combined=["Stealth"]), 83).result["roll"] == 83


@pytest.mark.rule("P14")
@pytest.mark.parametrize("roller", ["ada", "bruno"])
def test_either_of_those_who_share_a_test_rolls_against_their_mean(roller):
    table = Agents()
    test = table.declare("ada", "Stealth", teamwork="shared")
    table.move("bruno", test, "share")
    table.move(GM, test, "set_difficulty")
    with refused("not_your_move"):
        table.move("cruz", test, "roll")
    assert table.roll(roller, test, 30).spec["skill"] == 30


@pytest.mark.rule("P14")
def test_the_gm_can_make_a_test_shared():
    table = Agents()
    test = table.ready("ada", "Stealth", teamwork="shared", helpers=["bruno", "cruz"])
    assert table.state(test).base == 36


@pytest.mark.rule("P15")
def test_each_helper_adds_a_tenth_and_the_sum_is_the_base():
    table = Agents()
    test = table.do("ada", "d100.test")
    table.move("bruno", test, "help")
    table.move(GM, test, "set_difficulty", skill="Forensics")
    table.move("cruz", test, "help")
    with refused("not_your_move"):
        table.move("cruz", test, "roll")
    rolled = table.roll("ada", test, 6)
    assert (rolled.spec["skill"], rolled.result["outcome"]) == (66, "critical")


@pytest.mark.rule("P15")
def test_the_gm_limits_the_helpers():
    table = Agents()
    test = table.ready("ada", "Forensics", most_helpers=1)
    table.move("bruno", test, "help")
    with refused("out_of_turn"):
        table.move("cruz", test, "help")
    with refused("too_many_helpers"):
        table.move(GM, test, "set_difficulty", most_helpers=0)
    table.move("bruno", test, "step_back")
    table.move("cruz", test, "help")
    assert table.state(test).base == 62


@pytest.mark.rule("P15")
def test_there_is_no_roll_at_100():
    table = Agents()
    alone, helped = table.ready("ada", "Athletics", modifier=20), table.ready("ada", "Athletics", modifier=16)
    assert (table.state(alone).passed, table.state(helped).step) == (True, "roll")
    table.move("bruno", helped, "help")
    assert (table.state(helped).passed, table.waits(helped), table.rolls) == (True, [(GM, "resolve")], [])


@pytest.mark.rule("R6")
def test_a_helper_changes_what_the_leader_is_asked_but_not_the_next_helper():
    table = Agents()
    test = table.ready("ada", "Forensics")
    procedure, before = table.system.procedure("d100.test"), table.state(test)
    table.move("bruno", test, "help")
    assert procedure.asked(table.state(test), "ada") != procedure.asked(before, "ada")
    assert procedure.asked(table.state(test), "cruz") == procedure.asked(before, "cruz")
