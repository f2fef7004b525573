from typing import Any

from campaigns.models import Character
from campaigns.visibility import Reader

PRIVATE = "private"


def sheet_for(reader: Reader, character: Character) -> Any:
    """The sheet as this reader may see it, or None."""
    if not reader.reads_sheet(character):
        return None
    whole = reader.seat.knows(str(character.id))
    return reader.campaign.rules.sheet.load({k: v for k, v in character.sheet.items() if whole or k != PRIVATE})
