from collections.abc import Sequence

from rules.core.display import Chip, Link, Meter, Panel
from rules.core.phrases import _
from rules.core.state import Seat
from rules.core.system import System
from rules.core.table import Character
from rules.core.turn import Play
from rules.systems.dune.plain_test import PlainTest
from rules.systems.dune.sheet import SKILLS, Sheet
from rules.systems.dune.table import MOST_MOMENTUM, DuneTable, Options, Pools, Scene
from rules.systems.dune.threat import SpendThreat

THREAT_PER_PLAYER = 2


class Dune(System[Sheet, Pools, Scene, Options]):
    name = "dune"
    label = _("Dune 2d20")
    blurb = _("Skills and drives on twenty-sided dice, with Momentum and Threat.")
    sheet, pools, scene, options = Sheet, Pools, Scene, Options
    procedures = (PlainTest(),)
    table_moves = (SpendThreat(),)
    dice_preset = (20, None)

    def summary(self, character: Character[Sheet], table: DuneTable) -> Panel:
        sheet = character.sheet
        chips = [
            Chip(
                _("{name} {value}", name=label, value=sheet.skills[skill]),
                link=Link("dune.test", character.id, {"skill": skill}),
            )
            for skill, label in SKILLS.items()
        ]
        return Panel(chips=chips, meters=[Meter(_("Determination"), sheet.determination, 3)])

    def meters(self, table: DuneTable) -> Sequence[Meter]:
        return [
            Meter(_("Momentum"), table.pools.momentum, MOST_MOMENTUM, "good", path="momentum"),
            Meter(_("Threat"), table.pools.threat, tone="bad", path="threat"),
        ]

    def chips(self, table: DuneTable, seat: Seat) -> Sequence[Chip]:
        return [Chip(trait) for trait in table.scene.traits]

    def player_joined(self, play: Play[None, DuneTable]) -> None:
        play.table.pools.threat += THREAT_PER_PLAYER

    def scene_closed(self, play: Play[None, DuneTable]) -> None:
        if play.table.options.momentum_fades and play.table.pools.momentum:
            play.table.pools.momentum -= 1


SYSTEM = Dune()
