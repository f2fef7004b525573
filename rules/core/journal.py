"""Every change to pools, sheets, scenes and actions is a path with its value before and after."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from rules.core.documents import Json

Subject: TypeAlias = Literal["pools", "options", "scene", "sheet", "action"]
Path: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Change:
    subject: Subject
    key: str  # which sheet or action
    path: Path  # empty for an action, whose state changes as a whole
    before: Any
    after: Any

    def reversed(self) -> "Change":
        return Change(self.subject, self.key, self.path, self.after, self.before)


def differences(before: Any, after: Any, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    """Descends while both sides have the same keys, so that no path ever has to be created or deleted."""
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for key in after:
            yield from differences(before[key], after[key], (*path, key))
    elif before != after:
        yield path, before, after


def value_at(document: Any, path: Sequence[str]) -> Any:
    for key in path:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def with_value(document: Json, path: Sequence[str], value: Any) -> Json:
    if not path:
        whole: Json = copy.deepcopy(value)
        return whole
    return {**document, path[0]: with_value(document.get(path[0], {}), path[1:], value)}
