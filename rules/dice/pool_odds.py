"""The ways in which one pool can come out, with the same caps as the roller."""

from collections import defaultdict
from math import comb
from typing import TypeAlias

from rules.dice.expression import MOST_EXTRA_DRAWS, Pool
from rules.dice.ways import TooMuchWork, Ways, Work, bits_of, summed

# The dice that a keep or a drop has picked so far, and the score of those that it has passed over.
Hand: TypeAlias = tuple[tuple[int, ...], int]


def pool_ways(pool: Pool, work: Work) -> Ways:
    work.spend(3 * len(pool.values))
    if not pool.keeps or not pool.count:
        return summed(_chain(pool, work), pool.count, work)
    return _kept_of_exploding(pool, work) if pool.explodes else _kept(pool, work)


def _fresh_die(pool: Pool) -> Ways:
    return dict.fromkeys(pool.values, 1)


def _first_die(pool: Pool) -> Ways:
    """Its value after rerolls."""
    sides, again, most = len(pool.values), len(pool.rerolls), pool.most_rerolls
    stands = sum(again**n * sides ** (most - n) for n in range(most + 1))
    return (
        {value: again**most if value in pool.rerolls else stands for value in pool.values}
        if again
        else _fresh_die(pool)
    )


def _chain(pool: Pool, work: Work) -> Ways:
    """The score of a first die with all that its explosions add, built from the last draw backwards."""
    after: Ways = {0: 1}
    for die in [*[_fresh_die(pool)] * (MOST_EXTRA_DRAWS if pool.explodes else 0), _first_die(pool)]:
        work.spend(2 * len(die) + (len(pool.explodes) + 1) * len(after), bits_of(after), bits_of(die))
        unused, scores = sum(after.values()), defaultdict[int, int](int)
        for value, ways in die.items():
            score = pool.score(value)
            for more, ways_after in after.items() if value in pool.explodes else [(0, unused)]:
                scores[score + more] += ways * ways_after
        after = scores
    return after


def _kept(pool: Pool, work: Work) -> Ways:
    """Deals the values out in order, from the end nearer to the kept dice, choosing how many dice show each."""
    die, kept = _first_die(pool), pool.kept_ranks(pool.count)
    if not kept:
        return {0: 1}
    from_top = pool.count - kept.start < kept.stop
    start, stop = (pool.count - kept.stop, pool.count - kept.start) if from_top else (kept.start, kept.stop)
    later, bits = sum(die.values()), bits_of(die) * pool.count
    finished: Ways = defaultdict(int)
    by_dealt: dict[int, Ways] = {0: {0: 1}}
    for value in sorted(die, reverse=from_top):
        steps = sum((stop - dealt + 1) * (len(scores) + 10) for dealt, scores in by_dealt.items())
        work.spend(steps, bits // 2, bits // 2)
        later -= die[value]
        following: dict[int, Ways] = defaultdict(lambda: defaultdict(int))
        for dealt, scores in by_dealt.items():
            left = pool.count - dealt
            enough = (die[value] + later) ** left  # the ways for this value to fill every kept place that is left
            for showing in range(stop - dealt + 1):
                if dealt + showing < stop:
                    factor, into = comb(left, showing) * die[value] ** showing, following[dealt + showing]
                    enough -= factor * later ** (left - showing)
                else:
                    factor, into = enough, finished
                gain = pool.score(value) * max(0, dealt + showing - max(dealt, start))
                for score, ways in scores.items():
                    into[score + gain] += ways * factor
        by_dealt = following
    return finished


def _kept_of_exploding(pool: Pool, work: Work) -> Ways:
    """The number of dice is not known beforehand, so this follows the picked ones draw by draw."""
    if len(pool.keeps) > 1:
        raise TooMuchWork
    keep, sides = pool.keeps[0], len(pool.values)
    draws = [_first_die(pool), *[_fresh_die(pool)] * MOST_EXTRA_DRAWS]
    hands: dict[Hand, int] = {((), 0): 1}
    for _first in range(pool.count):
        drawing, hands = hands, defaultdict(int)
        for n, die in enumerate(draws):
            work.spend((8 + keep.count // 4) * len(drawing) * sides, sum(drawing.values()).bit_length(), bits_of(die))
            exploded, unused = defaultdict[Hand, int](int), sides ** (MOST_EXTRA_DRAWS - n)
            for (picked, others), ways in drawing.items():
                for value, ways_to_value in die.items():
                    ranked = sorted((*picked, value), reverse=keep.highest)
                    passed_over = pool.score(ranked[-1]) if keep.drops and len(ranked) > keep.count else 0
                    hand = tuple(ranked[: keep.count]), others + passed_over
                    if value in pool.explodes and n < MOST_EXTRA_DRAWS:
                        exploded[hand] += ways * ways_to_value
                    else:
                        hands[hand] += ways * ways_to_value * unused
            drawing = exploded
    scores: Ways = defaultdict(int)
    for (picked, others), ways in hands.items():
        scores[others if keep.drops else sum(map(pool.score, picked))] += ways
    return scores
