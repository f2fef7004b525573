"""Letting a turn go by, and starting the next (P16)."""

from collections.abc import Sequence

from rules.core.asking import Hint, Hints
from rules.core.documents import Input
from rules.core.move import Move
from rules.core.phrases import _
from rules.core.state import Who
from rules.core.turn import Play, Turn
from rules.systems.d100.clock import Duration, clock, length
from rules.systems.d100.table import D100Table
from rules.systems.d100.turns import begin_next_turn, standing, take_turn, turn_length, yet_to_act


class PassTurn(Move[None, D100Table, Input]):
    """For whoever waits, or does something that needs no test."""

    name = "pass_turn"
    label = _("Use the turn without a test")
    input = Input
    place = "main"
    prose = "optional"

    def movers(self, state: None, table: D100Table) -> Sequence[Who]:
        return yet_to_act(table) if table.scene.in_combat else standing(table).waiting

    def apply(self, play: Play[None, D100Table], given: Input) -> None:
        take_turn(play.table, play.who)
        play.table.scene.round.end_turn(play.who)
        if not play.table.characters[play.who].hidden:
            play.tell(_("{who} uses the turn without a test.", who=play.mover))


class NextTurn(Move[None, D100Table, Duration]):
    name = "next_turn"
    label = _("Next turn")
    input = Duration
    by = "gm"
    place = "main"
    prose = "optional"

    def hints(self, turn: Turn[None, D100Table], given: Duration | None) -> Hints:
        usual = _("Leave it empty for {time}.", time=length(turn_length(turn.table)))
        return {"time": Hint(label=_("This turn lasted"), help=usual)}

    def apply(self, play: Play[None, D100Table], given: Duration) -> None:
        scene = play.table.scene
        begin_next_turn(play.table, turn_length(play.table) if given.time is None else given.seconds)
        play.tell(_("Turn {n} begins. Clock: {time}.", n=scene.round.number, time=clock(scene)))
