"""Arithmetic on exact counts of outcomes, within a limit of work."""

from collections import defaultdict
from collections.abc import Callable
from typing import TypeAlias

# For each value, the number of equally likely ways to get it.
Ways: TypeAlias = dict[int, int]

# About 50 ms. Steps are counted, not timed, so that an expression has odds on every machine or on none.
MOST_STEPS = 400_000


class TooMuchWork(Exception):
    pass


class Work:
    """Each stage says what it will cost before it starts."""

    def __init__(self) -> None:
        self._left = MOST_STEPS

    def spend(self, steps: int, bits: int = 0, other_bits: int = 0) -> None:
        """For steps that each multiply two integers of these sizes, and add the product to a third."""
        self._left -= steps + steps * (bits + 60) * (other_bits + 60) // 60_000
        if self._left < 0:
            raise TooMuchWork


def bits_of(ways: Ways) -> int:
    return sum(ways.values()).bit_length()


def combined(left: Ways, right: Ways, operation: Callable[[int, int], int], work: Work) -> Ways:
    work.spend(len(left) * len(right), bits_of(left), bits_of(right))
    ways: Ways = defaultdict(int)
    for a, ways_to_a in left.items():
        for b, ways_to_b in right.items():
            ways[operation(a, b)] += ways_to_a * ways_to_b
    return ways


def summed(die: Ways, count: int, work: Work) -> Ways:
    """The sum of `count` like dice, by J. C. P. Miller's recurrence for the power of a polynomial."""
    if count == 1:
        return die
    lowest, bits = min(die), bits_of(die)
    higher = sorted((value - lowest, ways) for value, ways in die.items() if value > lowest)
    span = (max(die) - lowest) * count
    work.spend(span * (len(higher) + 3), bits * count, bits)
    sums = [die[lowest] ** count]
    for n in range(1, span + 1):
        weighted = sum([((count + 1) * step - n) * ways * sums[n - step] for step, ways in higher if step <= n])
        sums.append(weighted // (n * die[lowest]))
    return {lowest * count + n: ways for n, ways in enumerate(sums) if ways}
