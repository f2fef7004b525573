"""The names of characteristics and skills (P1).

Any text is a name. A stock one is stored in English, read in the reader's language, and may be typed in either.
"""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.core.phrases import Phrase, Words, _, in_context
from rules.core.typed import clean, fold

# The rules cannot translate, so each comes with the Spanish that people type. A test holds it to the catalogue.
CHARACTERISTICS = {
    in_context("d100", "Strength"): "Fuerza",
    in_context("d100", "Agility"): "Agilidad",
    in_context("d100", "Endurance"): "Resistencia",
    in_context("d100", "Intelligence"): "Inteligencia",
    in_context("d100", "Willpower"): "Voluntad",
}
SKILLS = {
    in_context("d100", "Alertness"): "Alerta",
    in_context("d100", "Athletics"): "Atletismo",
    in_context("d100", "Brawl"): "Pelea",
    in_context("d100", "Drive"): "Conducir",
    in_context("d100", "Firearms"): "Armas de Fuego",
    in_context("d100", "First Aid"): "Primeros Auxilios",
    in_context("d100", "Forensics"): "Forense",
    in_context("d100", "Knowledge"): "Conocimientos",
    in_context("d100", "Locksmith"): "Cerrajería",
    in_context("d100", "Mechanics"): "Manual: Mecánica",
    in_context("d100", "Persuasion"): "Persuasión",
    in_context("d100", "Stealth"): "Sigilo",
}
STOCK: dict[str, Phrase] = {phrase.message: phrase for phrase in (*CHARACTERISTICS, *SKILLS)}


def key(name: str) -> str:
    """Equal for two spellings of one name."""
    return fold(name.replace(":", " "))


_STORED_AS = {
    key(spelling): phrase.message
    for phrase, spanish in (CHARACTERISTICS | SKILLS).items()
    for spelling in (phrase.message, spanish, spanish.rpartition(":")[2])
}


def stored(name: str) -> str:
    return _STORED_AS.get(key(name), " ".join(clean(name).split()))


def shown(name: str) -> Words:
    return STOCK.get(name, name)


def shown_together(names: Sequence[str]) -> Words:
    *others, last = names
    return _("{first} + {second}", first=shown_together(others), second=shown(last)) if others else shown(last)


Name = Annotated[str, Field(max_length=80), AfterValidator(stored)]
