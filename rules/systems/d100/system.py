from collections.abc import Sequence
from typing import Any

from rules.core.display import Chip, Link, Panel
from rules.core.phrases import _
from rules.core.state import Seat
from rules.core.system import System
from rules.core.table import Character
from rules.systems.d100.exclusive import target_chips
from rules.systems.d100.names import shown
from rules.systems.d100.plain_test import PlainTest
from rules.systems.d100.ratings import party_table, percentage
from rules.systems.d100.sheet import Sheet
from rules.systems.d100.table import D100Table, Options, Pools, Scene
from rules.systems.d100.turns import turn_panel

SKILLS_IN_BRIEF = 8


class D100(System[Sheet, Pools, Scene, Options]):
    name = "d100"
    label = _("Agents d100")
    blurb = _("Percentile skills for modern investigators, with teamwork, chases and a running clock.")
    sheet, pools, scene, options = Sheet, Pools, Scene, Options
    procedures = (PlainTest(),)
    stylesheet = "d100/d100.css"
    dice_preset = (100, None)

    def new_sheet(self, options: Options, *, npc: bool) -> Sheet:
        return Sheet() if npc else options.starting_sheet()

    def sheet_data(self, character: Character[Sheet], table: D100Table) -> Any:
        lists = [(_("Characteristics"), character.sheet.characteristics), (_("Skills"), character.sheet.skills)]
        return [
            (title, [(shown(skill.name), skill, _test_of(character, skill.name)) for skill in skills])
            for title, skills in lists
            if skills
        ]

    def summary(self, character: Character[Sheet], table: D100Table) -> Panel:
        sheet = character.sheet
        best = sorted(sheet.skills or sheet.characteristics, key=lambda skill: -skill.value)[:SKILLS_IN_BRIEF]
        chips = [
            Chip(
                _("{name} {value}", name=shown(skill.name), value=percentage(skill.value, skill.trained)),
                link=_test_of(character, skill.name),
            )
            for skill in best
        ]
        return Panel(chips=chips)

    def chips(self, table: D100Table, seat: Seat) -> Sequence[Chip]:
        return target_chips(table)

    def panels(self, table: D100Table, seat: Seat) -> Sequence[Panel]:
        return [turn_panel(table, seat)]

    def party_panels(self, table: D100Table, seat: Seat) -> Sequence[Panel]:
        return [party_table(table)] if table.party else []


def _test_of(character: Character[Sheet], skill: str) -> Link:
    return Link(PlainTest.kind, character.id, {"skill": skill})


SYSTEM = D100()
