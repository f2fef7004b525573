"""The exact odds of an expression."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.dice.expression import ARITHMETIC, COMPARISONS, Expression, Pool, Term
from rules.dice.pool_odds import pool_ways
from rules.dice.ways import TooMuchWork, Ways, Work, bits_of, combined


@dataclass(frozen=True)
class Odds:
    totals: Ways
    passed: Fraction | None


@lru_cache(maxsize=32)  # a form asks several times over
def odds_of(expression: Expression) -> Odds | None:
    """None where they would take too long to work out."""
    work = Work()
    try:
        totals = _ways(expression.total, work)
        work.spend(6 * len(totals), bits_of(totals), bits_of(totals) // 3)  # to reduce each to a fraction later
        if not expression.comparison:
            return Odds(totals, None)
        verdicts = combined(totals, _ways(expression.target, work), COMPARISONS[expression.comparison], work)
    except TooMuchWork:
        return None
    return Odds(totals, Fraction(verdicts.get(True, 0), sum(verdicts.values())))


def _ways(term: Term, work: Work) -> Ways:
    if isinstance(term, int):
        return {term: 1}
    if isinstance(term, Pool):
        return pool_ways(term, work)
    return combined(_ways(term.left, work), _ways(term.right, work), ARITHMETIC[term.sign], work)
