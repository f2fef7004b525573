"""A question that the GM owes an answer to (D7, D28)."""

from collections.abc import Sequence
from typing import Annotated

from rules.core.asking import Ask
from rules.core.common_moves import Withdraw
from rules.core.display import Panel
from rules.core.documents import Input, Line
from rules.core.move import Move
from rules.core.phrases import _
from rules.core.procedure import Procedure
from rules.core.state import DONE, GM, Seat, State, Wait
from rules.core.turn import Play
from rules.systems.dune.table import DuneTable


class Question(State):
    step: str = "answer"
    text: str


class Reply(Input):
    answer: Annotated[Line, Ask(_("Your answer"), help=_("Or answer in a post."))] = ""


class AnswerQuestion(Move[Question, DuneTable, Reply]):
    name = "answer"
    label = _("Answer")
    input = Reply
    by = "gm"
    place = "main"
    prose = "optional"

    def apply(self, play: Play[Question, DuneTable], given: Reply) -> None:
        play.state.step = DONE
        if given.answer:
            play.tell(_("{who} answers: “{answer}”", who=play.mover, answer=given.answer))


class Questions(Procedure[Question, DuneTable]):
    kind = "dune.question"
    label = _("A question for the GM")
    state = Question
    steps = {"answer": _("Answer")}
    usual_steps = ("answer",)
    moves = (AnswerQuestion(), Withdraw())

    def waits(self, state: Question) -> Sequence[Wait]:
        return [Wait(GM, state.step)]

    def card(self, state: Question, table: DuneTable, seat: Seat) -> Panel:
        return Panel(_("“{statement}”", statement=state.text), [self.label])
