"""The pools that motes are kept in, and the ways of drawing on them (E14, E19, E28)."""

from typing import Literal, TypeAlias

from rules.core.phrases import Phrase, _

MotePool: TypeAlias = Literal["personal", "familiar", "peripheral"]
Source: TypeAlias = Literal["any", "personal", "peripheral", "familiar", "muted"]

# In the order in which they are spent and refilled, which keeps the anima dark for as long as possible.
MOTE_POOLS: dict[MotePool, Phrase] = {
    "personal": _("Personal motes"),
    "familiar": _("Familiar's motes"),
    "peripheral": _("Peripheral motes"),
}
SOURCES: dict[Source, Phrase] = {
    "any": _("Unseen motes first"),
    "personal": MOTE_POOLS["personal"],
    "peripheral": MOTE_POOLS["peripheral"],
    "familiar": MOTE_POOLS["familiar"],
    "muted": _("Peripheral motes, hidden at double cost"),
}
