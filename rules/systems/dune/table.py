"""What a Dune table keeps besides its sheets."""

from typing import Annotated

from pydantic import Field

from rules.core.asking import Ask
from rules.core.documents import Document, Label
from rules.core.phrases import _
from rules.core.refusal import Refusal
from rules.core.state import SceneState
from rules.core.table import Table
from rules.systems.dune.sheet import Sheet

MOST_MOMENTUM = 6


class Pools(Document):
    momentum: Annotated[int, Field(ge=0, le=MOST_MOMENTUM), Ask(_("Momentum"))] = 0
    threat: Annotated[int, Field(ge=0), Ask(_("Threat"))] = 0

    def require_threat(self, amount: int, field: str) -> None:
        if amount > self.threat:
            detail = _("That takes {need} Threat, and there is {have}.", need=amount, have=self.threat)
            raise Refusal("not_enough_threat", detail, field=field)


class Scene(SceneState):
    traits: Annotated[list[Label], Field(max_length=50), Ask(_("Traits"))] = []


class Options(Document):
    momentum_fades: Annotated[
        bool, Ask(_("Momentum fades"), help=_("The group's pool loses 1 Momentum when a scene ends."))
    ] = True


DuneTable = Table[Sheet, Pools, Scene, Options]
