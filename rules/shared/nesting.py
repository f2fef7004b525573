"""For a move whose input holds the input of another."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, create_model

from rules.core.asking import Ask, Hint, Hints
from rules.core.documents import Input, Json
from rules.core.engine import Step, rehearsal
from rules.core.phrases import Phrase, Words, _
from rules.core.refusal import Refusal
from rules.core.shapes import shape_of
from rules.core.state import GM, Who
from rules.core.table import AnyTable
from rules.core.turn import Turn


def composed(name: str, base: type[Input], **parts: tuple[type[Input], Phrase]) -> type[Input]:
    """`base`, with each part as a labelled group of fields."""
    fields: dict[str, Any] = {key: (Annotated[part, Ask(label)], part()) for key, (part, label) in parts.items()}
    return create_model(name, __base__=base, **fields)


def typed(given: BaseModel) -> Json:
    """Only what was really given, so that the other move's own defaults still apply."""
    return given.model_dump(mode="json", exclude_unset=True)


def inside(name: str, hints: Hints) -> dict[str, Hint]:
    return {f"{name}.{path}": hint for path, hint in hints.items()}


def without_figures(hint: Hint, *, notes: bool) -> Hint:
    """For choices that are shown before their odds, or the sheet that they depend on, are known."""
    if hint.choices is None:
        return hint
    return replace(hint, choices=[replace(c, chance=None, note=c.note if notes else None) for c in hint.choices])


@contextmanager
def refusals_inside(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.detail, field=f"{name}.{refusal.field}".rstrip(".")) from refusal


def rehearsed_test(kind: str, table: AnyTable, who: Who, declared: Json, difficulty: Json) -> Turn[Any, AnyTable]:
    """The test as it would stand with its difficulty set, on a copy of the table."""
    trial = rehearsal(table)
    id = trial.apply(Step(kind, who, declared)).opened[0]
    state = trial.table.action(id).state
    if state.step in ("difficulty", "roll"):
        trial.apply(Step("set_difficulty", GM, difficulty, id))
    return Turn(state, trial.table, who)


def described(model: type[BaseModel], values: Json) -> list[Words]:
    """The first field of a small input, and any other that is not at its default."""
    words: list[Words] = []
    for name, shape in shape_of(model).fields.items():
        value: Any = values.get(name, shape.default)
        if value in (None, "", []) or shape.kind in ("rows", "group") or (words and value == shape.default):
            continue
        shown = [(shape.choices or {}).get(item, item) for item in (value if isinstance(value, list) else [value])]
        words.append(shape.label if value is True else _("{label}: {value}", label=shape.label, value=shown))
    return words
