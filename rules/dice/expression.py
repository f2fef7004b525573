"""What a dice expression means, once it has been read."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

MOST_EXTRA_DRAWS = 20  # for one die's rerolls, and again for its explosions

ARITHMETIC: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
COMPARISONS: Mapping[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


@dataclass(frozen=True)
class Keep:
    """Picks the highest or lowest dice, and either keeps or drops them."""

    highest: bool
    count: int
    drops: bool = False


@dataclass(frozen=True)
class Pool:
    """Like dice, and what is done to them. The sets hold values, which differ from faces only on Fate dice."""

    count: int
    values: range
    rerolls: frozenset[int] = frozenset()
    most_rerolls: int = 0
    explodes: frozenset[int] = frozenset()
    keeps: tuple[Keep, ...] = ()
    counts: frozenset[int] | None = None

    def score(self, value: int) -> int:
        return value if self.counts is None else int(value in self.counts)

    def kept_ranks(self, dice: int) -> range:
        """Which of so many dice stand, numbered from the lowest."""
        ranks = range(dice)
        for keep in self.keeps:
            cut = max(0, len(ranks) - keep.count) if keep.highest else keep.count
            ranks = ranks[cut:] if keep.highest != keep.drops else ranks[:cut]
        return ranks


@dataclass(frozen=True)
class Operation:
    """At least one side holds dice: arithmetic on plain numbers is done while reading."""

    sign: str
    left: "Term"
    right: "Term"


Term: TypeAlias = int | Pool | Operation


@dataclass(frozen=True)
class Expression:
    total: Term
    comparison: str | None = None
    target: Term = 0

    @property
    def counts_dice(self) -> bool:
        """Whether the total is a number of successes."""
        return {pool.counts is not None for pool in pools_in(self.total)} == {True}


def pools_in(term: Term) -> Iterator[Pool]:
    if isinstance(term, Pool):
        yield term
    elif isinstance(term, Operation):
        yield from pools_in(term.left)
        yield from pools_in(term.right)
