"""The five kinds of conflict, each with the map that it starts from (D23)."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.core.phrases import Phrase, _
from rules.systems.dune.sheet import Skill

Kind: TypeAlias = Literal["duel", "skirmish", "warfare", "espionage", "intrigue"]

COLUMNS = 3
MOST_ZONES = 18

ZONE_NAMES = {
    "challenger": _("The challenger's guard"),
    "measure": _("Between the blades"),
    "defender": _("The defender's guard"),
    "way_in": _("The way in"),
    "open": _("Open ground"),
    "far_side": _("The far side"),
    "cover": _("Cover"),
    "our_base": _("Home base"),
    "front": _("The front"),
    "their_base": _("Enemy base"),
    "heights": _("The heights"),
    "supply": _("The supply road"),
    "safe_house": _("The safe house"),
    "streets": _("The streets"),
    "household": _("The household"),
    "informants": _("The informants"),
    "secret": _("The secret"),
    "court": _("The court"),
}


@dataclass(frozen=True)
class Layout:
    label: Phrase
    skill: Skill  # the one that it usually calls for
    zones: dict[int, str]  # by cell; the party starts in the first, and everybody else in the last
    links: tuple[tuple[int, int], ...] = ()


LAYOUTS: dict[Kind, Layout] = {
    "duel": Layout(_("Duel"), "battle", {0: "challenger", 1: "measure", 2: "defender"}, ((0, 1), (1, 2))),
    "skirmish": Layout(
        _("Skirmish"),
        "battle",
        {0: "way_in", 1: "open", 4: "cover", 2: "far_side"},
        ((0, 1), (1, 2), (0, 4), (1, 4), (4, 2)),
    ),
    "warfare": Layout(
        _("Warfare"),
        "battle",
        {3: "our_base", 1: "heights", 4: "front", 7: "supply", 5: "their_base"},
        ((3, 4), (4, 5), (3, 1), (1, 4), (1, 5), (3, 7), (7, 4), (7, 5)),
    ),
    "espionage": Layout(
        _("Espionage"),
        "understand",
        {0: "safe_house", 1: "streets", 4: "informants", 5: "secret", 2: "household"},
        ((0, 1), (1, 2), (1, 4), (4, 2), (2, 5)),
    ),
    # Each person in it gets a zone of their own as well, linked to the court.
    "intrigue": Layout(_("Intrigue"), "communicate", {4: "court"}),
}
