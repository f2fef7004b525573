"""Coming into somebody else's test, and leaving it (P14, P15)."""

from collections.abc import Collection, Sequence
from typing import Annotated

from rules.core.asking import Ask, Hint, Hints
from rules.core.documents import Input
from rules.core.joining import Join
from rules.core.move import Move
from rules.core.phrases import _, in_context
from rules.core.refusal import Forbidden
from rules.core.state import Who
from rules.core.turn import Play, Turn
from rules.systems.d100.attempt import MOST_HELPERS, Attempt, Hand, Teamwork, succeed_if_certain
from rules.systems.d100.ratings import rating
from rules.systems.d100.sheet import Percentage
from rules.systems.d100.table import D100Table


class Contribution(Input):
    value: Annotated[Percentage | None, Ask(_("Other value"), help=_("In place of the sheet's."))] = None


class Help(Join[Attempt, D100Table, Contribution]):
    name = "help"
    label = in_context("d100", "Help")
    input = Contribution
    teamwork: Teamwork = "help"

    def taking_part(self, state: Attempt) -> Collection[str | None]:
        return state.characters

    def has_room(self, state: Attempt) -> bool:
        most = MOST_HELPERS if state.most_helpers is None else state.most_helpers
        return state.teamwork == self.teamwork and len(state.helpers) < most

    def hints(self, turn: Turn[Attempt, D100Table], given: Contribution | None) -> Hints:
        return {"value": Hint(hidden=not turn.table.run_by_gm(turn.who))}

    def check(self, turn: Turn[Attempt, D100Table], given: Contribution) -> None:
        if given.value is not None and not turn.table.run_by_gm(turn.who):
            raise Forbidden("gm_only", _("Only the GM can set this."), field="value")

    def apply(self, play: Play[Attempt, D100Table], given: Contribution) -> None:
        value, trained = rating(play.table, play.who, play.state.skills)
        value = value if given.value is None else given.value
        play.state.helpers.append(Hand(character=play.who, value=value, trained=trained, typed=given.value is not None))
        play.tell(_("{who} joins in.", who=play.mover))
        succeed_if_certain(play)


class Share(Help):
    name = "share"
    label = _("Share the test")
    teamwork = "shared"


class StepBack(Move[Attempt, D100Table, Input]):
    name = "step_back"
    label = _("Stop taking part")
    input = Input
    at = Help.at

    def movers(self, state: Attempt, table: D100Table) -> Sequence[Who]:
        return [hand.character for hand in state.helpers if hand.character] if state.step in self.at else []

    def apply(self, play: Play[Attempt, D100Table], given: Input) -> None:
        play.state.helpers = [hand for hand in play.state.helpers if hand.character != play.who]
        play.tell(_("{who} no longer takes part.", who=play.mover))
        succeed_if_certain(play)  # a shared test can be the better for it
