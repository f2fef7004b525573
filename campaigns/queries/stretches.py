"""Long lists, a stretch at a time. A cursor is the id of the last thing shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from django.db.models import Q, QuerySet

from campaigns.visibility import M

BY_TIME = ("created_at", "id")
AS_POSTED = ("created_at", "position", "id")  # imported posts may share a date


@dataclass(frozen=True)
class Stretch(Generic[M]):
    rows: list[M]
    has_more: bool


def stretch_of(
    rows: QuerySet[M], after: M | None, *, by: Sequence[str] = BY_TIME, backwards: bool = False, size: int = 25
) -> Stretch[M]:
    if after:
        beyond = Q()
        for index, name in enumerate(by):
            ties = {tied: getattr(after, tied) for tied in by[:index]}
            beyond |= Q(**ties, **{f"{name}__{'lt' if backwards else 'gt'}": getattr(after, name)})
        rows = rows.filter(beyond)
    found = list(rows.order_by(*(f"-{name}" if backwards else name for name in by))[: size + 1])
    return Stretch(found[:size], len(found) > size)
