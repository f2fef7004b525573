"""Weapons, armour and rare things (E3, E20, E29)."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.asking import Ask
from rules.core.documents import Label, Part
from rules.core.phrases import Words, _
from rules.systems.exalted.health import HARMS, Harm
from rules.systems.exalted.traits import ABILITIES, CASTE_OF

Name = Annotated[Label, Field(min_length=1)]
Dice = Annotated[int, Field(ge=0, le=60)]
Bonus = Annotated[int, Field(ge=-20, le=60)]

WeaponAbility: TypeAlias = Literal["archery", "brawl", "martial_arts", "melee", "thrown"]
WEAPON_ABILITIES = {key: label for key, label in ABILITIES.items() if CASTE_OF[key] == "dawn"}


class Weapon(Part):
    name: Annotated[Name, Ask(_("Name"))]
    ability: Annotated[WeaponAbility, Ask(_("Ability"), choices=WEAPON_ABILITIES)] = "melee"
    harm: Annotated[Harm, Ask(_("Type of damage"), choices=HARMS)] = "lethal"
    speed: Annotated[Bonus | None, Ask(_("Speed"))] = None
    accuracy: Annotated[Bonus, Ask(_("Accuracy"))] = 0
    damage: Annotated[Bonus | None, Ask(_("Damage"))] = None
    parry: Annotated[Bonus | None, Ask(_("Parry value"))] = None
    bare: Annotated[bool, Ask(_("Speed and Damage are the weapon's alone: add my attributes to them"), folded=True)] = (
        False
    )
    metres: Annotated[int | None, Field(ge=1, le=9999), Ask(_("Range in metres"), folded=True)] = None
    attack_pool: Annotated[Dice | None, Ask(_("Fixed attack pool"), folded=True)] = None
    parry_pool: Annotated[Dice | None, Ask(_("Fixed parry pool"), folded=True)] = None

    @property
    def label(self) -> Words:
        return self.name or _("Bare hands")

    @property
    def parries(self) -> bool:
        """Left blank, a weapon made for the hand parries at +0, and no other does."""
        return self.parry is not None or self.parry_pool is not None or self.ability == "melee"

    def reaches(self, metres: int) -> bool:
        return metres <= (self.metres or (metres if self.ability in ("archery", "thrown") else 1))


class Armour(Part):
    name: Annotated[Label, Ask(_("Name"))] = ""
    bashing: Annotated[Dice, Ask(HARMS["bashing"])] = 0
    lethal: Annotated[Dice, Ask(HARMS["lethal"])] = 0


class RareItem(Part):
    name: Annotated[Name, Ask(_("Name"))]
    resources: Annotated[int, Field(ge=1, le=5), Ask(_("Resources needed"), "dots")] = 1

    @property
    def threshold(self) -> Words:
        return _("Resources {n}", n=self.resources)
