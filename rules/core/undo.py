"""Runs the journal backwards."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import ValidationError

from rules.core.documents import Document, Json
from rules.core.journal import Change, value_at, with_value
from rules.core.state import WITHDRAWN
from rules.core.system import AnySystem
from rules.core.table import Stored


class Overtaken(Exception):
    """Later play has changed what this change left."""

    def __init__(self, change: Change) -> None:
        self.change = change


def reverse(system: AnySystem, stored: Stored, changes: Sequence[Change]) -> tuple[Stored, list[Change]]:
    """The table without `changes`, and the changes that take it there. An action that they opened is withdrawn."""
    undoing = []
    for change in reversed(changes):
        if value_at(_document(system, stored, change), change.path) != change.after:
            raise Overtaken(change)
        back = change.reversed()
        if change.subject == "action" and change.before is None:
            back = replace(back, after={**change.after, "step": WITHDRAWN})
        stored = with_change(system, stored, back)
        undoing.append(back)
    for change in changes:
        model, raw = _raw(system, stored, change)
        try:
            model.load(raw)
        except ValidationError as error:  # old and new values that cannot stand together
            raise Overtaken(change) from error
    return stored, undoing


def with_change(system: AnySystem, stored: Stored, change: Change) -> Stored:
    document = with_value(_document(system, stored, change), change.path, change.after)
    if change.subject == "sheet":
        character = replace(stored.characters[change.key], sheet=document)
        return replace(stored, characters={**stored.characters, change.key: character})
    if change.subject == "action":
        action = replace(stored.actions[change.key], state=document)
        return replace(stored, actions={**stored.actions, change.key: action})
    return replace(stored, **{change.subject: document})  # type: ignore[arg-type]


def _document(system: AnySystem, stored: Stored, change: Change) -> Json:
    """With every default filled in, as the journal saw it."""
    model, raw = _raw(system, stored, change)
    try:
        return model.load(raw).dump()
    except ValidationError:  # half-way through a reversal
        return raw


def _raw(system: AnySystem, stored: Stored, change: Change) -> tuple[type[Document], Json]:
    if change.subject == "sheet":
        return system.sheet, stored.characters[change.key].sheet
    if change.subject == "action":
        action = stored.actions[change.key]
        return system.procedure(action.kind).state, action.state
    return getattr(system, change.subject), getattr(stored, change.subject)
