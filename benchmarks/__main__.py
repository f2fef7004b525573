"""Runs the modules of `benchmarks.measurements`, prints a table for each, and fails if a target is missed.

A measurement has a docstring, which is its title, and `measure()`, which gives its rows.
"""

import argparse
import pkgutil
import platform
from collections.abc import Sequence
from importlib import import_module
from typing import ClassVar, Protocol

from benchmarks import measurements


class Row(Protocol):
    HEAD: ClassVar[Sequence[str]]

    @property
    def met(self) -> bool: ...

    def cells(self) -> Sequence[str]: ...


def table(rows: Sequence[Row]) -> str:
    lines = [[*rows[0].HEAD, "Met"], *([*row.cells(), "yes" if row.met else "NO"] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def main() -> int:
    known = [module.name for module in pkgutil.iter_modules(measurements.__path__)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", default=known, help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names
    if unknown := set(names) - set(known):
        parser.error(f"there is no measurement called {min(unknown)}; choose from {', '.join(known)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    all_met = True
    for name in names:
        module = import_module(f"{measurements.__name__}.{name}")
        rows: list[Row] = list(module.measure())
        print(f"\n{module.__doc__}\n\n{table(rows)}", flush=True)
        all_met &= all(row.met for row in rows)
    return 0 if all_met else 1


if __name__ == "__main__":
    raise SystemExit(main())
