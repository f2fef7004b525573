"""Finds the games: every folder of `rules.systems` is one."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

import rules.systems

if TYPE_CHECKING:
    from rules.core.system import AnySystem


def game_modules(name: str) -> Iterator[ModuleType]:
    """The module of this name in each game that has one."""
    for game in pkgutil.iter_modules(rules.systems.__path__, "rules.systems."):
        if find_spec(f"{game.name}.{name}"):
            yield import_module(f"{game.name}.{name}")


@cache
def systems() -> dict[str, "AnySystem"]:
    from rules.shared.extend import extended  # here, so that replaying a roll need not load whole games

    return {module.SYSTEM.name: extended(module.SYSTEM) for module in game_modules("system")}
