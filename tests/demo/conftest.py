import pytest

from rpw.demo import samples
from rpw.demo.stage import Stage


def a_short_play():
    stage = Stage("dune", "The Salt Ledger", "Forty litres are missing.")
    ana, ilse = stage.player("ana", "Ilse Varr", {})
    stage.player("ben", "Tomé Rask", {})
    stage.open_scene("The cistern")
    stage.narrate("The water lies still.")
    stage.say(ilse, "Forty litres short.", to=[])
    test = stage.declare(ana, ilse, {"skill": "understand", "drive": "truth"}, text="She counts again.")
    stage.move(stage.gm, test, "set_difficulty", {"difficulty": 0})
    stage.move(ana, test, "roll")
    stage.move(stage.gm, test, "resolve", text="It adds up." if stage.passed(test) else "The lamp gutters.")
    stage.open_scene("The stair")
    return stage


@pytest.fixture
def short_script(db, monkeypatch):
    """The only sample is a few posts long."""
    scripts = {"dune": a_short_play}
    monkeypatch.setattr(samples, "scripts", lambda: scripts)
    return scripts
