"""What a freeform table keeps besides its sheets."""

from typing import Annotated

from pydantic import field_validator

from rules.core.asking import Ask
from rules.core.documents import Document
from rules.core.phrases import _
from rules.core.refusal import Refusal
from rules.core.state import SceneState
from rules.core.table import Table
from rules.dice.free_roll import DIRECTIONS, Direction
from rules.dice.notation import parse
from rules.systems.freeform.sheet import NAME_IN_BRACES, Sheet, Written

USUAL_ROLL_HELP = _(
    "What a test rolls unless somebody says otherwise. The chosen value is added to it, or takes the place of empty"
    " braces: {pool} is a pool, and {under} rolls under the value.",
    pool="{}d10>=7",
    under="(d100)<={}",
)


class Pools(Document):
    pass


class Scene(SceneState):
    pass


class Options(Document):
    usual_roll: Annotated[Written, Ask(_("The usual roll"), help=USUAL_ROLL_HELP)] = "1d20"
    direction: Annotated[Direction, Ask(_("To pass, against the GM's target"), "buttons", DIRECTIONS)] = "at_least"

    @field_validator("usual_roll")
    @classmethod
    def _can_be_rolled(cls, written: str) -> str:
        try:
            parse(NAME_IN_BRACES.sub(r"\g<1>1", written))
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.detail) from None
        return written


FreeformTable = Table[Sheet, Pools, Scene, Options]
