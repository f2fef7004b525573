from rules.core.phrases import _
from rules.core.system import System
from rules.systems.exalted.mechanic import SIDES, TARGET
from rules.systems.exalted.plain_test import PlainTest
from rules.systems.exalted.sheet import Sheet
from rules.systems.exalted.table import Options, Pools, Scene


class Exalted(System[Sheet, Pools, Scene, Options]):
    name = "exalted"
    label = _("Exalted, first edition")
    blurb = _("Handfuls of ten-sided dice, with stunts, Charms and Essence.")
    sheet, pools, scene, options = Sheet, Pools, Scene, Options
    procedures = (PlainTest(),)
    dice_preset = (SIDES, TARGET)

    def new_sheet(self, options: Options, *, npc: bool) -> Sheet:
        return Sheet(caste="mortal", essence=1, willpower=3) if npc else Sheet()


SYSTEM = Exalted()
