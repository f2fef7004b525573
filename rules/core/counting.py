"""Exact counts of outcomes. A list holds, at index k, the number of ways to score k."""

from collections.abc import Iterable, Sequence
from fractions import Fraction


def ways_of(scores: Iterable[int]) -> list[int]:
    """From the score of each face of a die."""
    listed = list(scores)
    return [listed.count(score) for score in range(max(listed) + 1)]


def added(first: Sequence[int], second: Sequence[int]) -> list[int]:
    ways = [0] * (len(first) + len(second) - 1)
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            ways[i + j] += a * b
    return ways


def repeated(die: Sequence[int], count: int) -> list[int]:
    """The sum of `count` like dice, by one power of a big integer whose digits are the counts."""
    width = (sum(die) ** count).bit_length()
    packed = sum(ways << (width * score) for score, ways in enumerate(die)) ** count
    mask = (1 << width) - 1
    return [(packed >> (width * score)) & mask for score in range((len(die) - 1) * count + 1)]


def chances(ways: Sequence[int], lowest: int = 0) -> dict[int, Fraction]:
    total = sum(ways)
    return {lowest + score: Fraction(count, total) for score, count in enumerate(ways) if count}
