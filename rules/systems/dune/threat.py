"""Spending Threat on a post (D15)."""

from typing import Annotated

from pydantic import Field

from rules.core.asking import Ask
from rules.core.documents import Input, Line
from rules.core.move import Move
from rules.core.phrases import _
from rules.core.turn import Play, Turn
from rules.systems.dune.table import DuneTable


class Spending(Input):
    amount: Annotated[int, Field(ge=1, le=99), Ask(_("Threat"))] = 1
    note: Annotated[Line, Ask(_("What happens"))] = ""


class SpendThreat(Move[None, DuneTable, Spending]):
    name = "spend_threat"
    label = _("Spend Threat")
    input = Spending
    by = "gm"
    place = "post"

    def check(self, turn: Turn[None, DuneTable], given: Spending) -> None:
        turn.table.pools.require_threat(given.amount, "amount")

    def apply(self, play: Play[None, DuneTable], given: Spending) -> None:
        play.table.pools.threat -= given.amount
        play.tell(_("The GM spends {n} Threat. {note}", n=given.amount, note=given.note))
