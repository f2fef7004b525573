"""What happened, and the rules' state, with nobody in them whom the reader does not know of."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from pydantic import Field

from campaigns.api.records import Record
from campaigns.queries.cards import Beat
from campaigns.visibility import Reader
from campaigns.wording import say

SOMEONE = "someone"


class BeatRecord(Record):
    text: str
    roll: int | None = Field(description="The `n` of the roll that this line tells of.")
    private: bool
    undone: bool


def story_records(reader: Reader, story: Iterable[Beat]) -> list[BeatRecord]:
    return [
        BeatRecord(
            text=say((beat.roll.corrected or beat.roll.reading).headline if beat.roll else beat.note or "", reader),
            roll=beat.roll.row.n if beat.roll else None,
            private=beat.private,
            undone=beat.move.undone,
        )
        for beat in story
    ]


def known_id(reader: Reader, character: UUID | str | None) -> UUID | None:
    found = reader.character(character)
    return found.id if found else None


def unattributed(reader: Reader, value: Any) -> Any:
    """Pages say "Someone" for a hidden character. Their id would let a program tell one someone from another."""
    if isinstance(value, dict):
        return {key: unattributed(reader, item) for key, item in value.items() if not _is_hidden(reader, key)}
    if isinstance(value, list):
        return [unattributed(reader, item) for item in value]
    return SOMEONE if _is_hidden(reader, value) else value


def _is_hidden(reader: Reader, value: Any) -> bool:
    return isinstance(value, str) and value in reader.cast and not reader.character(value)
