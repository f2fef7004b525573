"""The notation's grammar, and how each of its rules builds a part of an `Expression`."""

from dataclasses import replace
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer

from rules.core.phrases import _
from rules.dice.expression import ARITHMETIC, MOST_EXTRA_DRAWS, Expression, Keep, Operation, Pool, Term
from rules.dice.mistakes import MOST_DICE, MOST_SIDES, Mistake, bare_comparison, bare_reroll

# It reads the plain spelling, without labels or a comment.
# A comparison directly after dice could end the pool or compare the total. LALR shifts, so it goes to the pool.
GRAMMAR = r"""
    start: sum (COMPARE sum)?
    ?sum: product | sum (PLUS | MINUS) product -> operation
    ?product: factor | product TIMES factor -> operation
    ?factor: DICE (KEEP | reroll | explode)* condition? -> pool
        | NUMBER -> number
        | "(" sum ")"
        | MINUS factor -> negative
        | PLUS factor -> positive
    reroll: REROLL (condition | face)
    explode: EXPLODE condition?
    condition: COMPARE face
    face: MINUS? NUMBER

    DICE.2: /([0-9]+\s*)?d\s*([0-9]+|%|f)/
    KEEP: /(k[hl]?|d[hl]|[hl])(\s*[0-9]+)?|(?<!\s)d[0-9]*/   // `2d6 d8` lacks a plus; it does not drop eight
    REROLL: /r[or]?/
    EXPLODE: "!"
    COMPARE: /[<>]=?|[=≥≤]/
    NUMBER: /[0-9]+/
    PLUS: "+"
    MINUS: "-"
    TIMES: /[*\/]/

    %ignore /\s+/
"""

SIGNS = {"≥": ">=", "≤": "<="}
NAMED_DICE = {"%": range(1, 101), "f": range(-1, 2)}


class Condition:
    """Which values a reroll, an explosion or a count applies to."""

    def __init__(self, sign: str, number: int) -> None:
        self.sign, self.number = sign, number

    def among(self, values: range) -> frozenset[int]:
        low = values.start if self.sign == "<=" else max(self.number, values.start)
        stop = values.stop if self.sign == ">=" else min(self.number + 1, values.stop)
        return frozenset(range(low, stop))


class Building(Transformer[Token, Expression]):
    def start(self, parts: list[Any]) -> Expression:
        if len(parts) == 1:
            return Expression(parts[0])
        total, sign, target = parts
        return Expression(total, SIGNS.get(sign, str(sign)), target)

    def operation(self, parts: list[Any]) -> Term:
        left, sign, right = parts
        if sign == "/" and not isinstance(right, int):
            raise Mistake("dice_in_divisor", _("You can divide by a number, but not by dice."), sign.start_pos)
        if sign == "/" and right == 0:
            raise Mistake("division_by_zero", _("This divides by zero."), sign.start_pos)
        if isinstance(left, int) and isinstance(right, int):
            return ARITHMETIC[sign](left, right)
        return Operation(str(sign), left, right)

    def negative(self, parts: list[Any]) -> Term:
        return self.operation([0, *parts])

    def positive(self, parts: list[Term]) -> Term:
        return parts[1]

    def number(self, parts: list[Token]) -> int:
        return int(parts[0])

    def face(self, parts: list[Token]) -> int:
        return int("".join(parts))

    def condition(self, parts: list[Any]) -> Condition:
        sign, number = parts
        if sign in ("<", ">"):
            raise bare_comparison(str(sign), number, sign.start_pos)
        return Condition(SIGNS.get(sign, str(sign)), number)

    def reroll(self, parts: list[Any]) -> tuple[Token, Condition]:
        word, faces = parts
        condition = Condition("=", faces) if isinstance(faces, int) else faces
        if word == "r":
            raise bare_reroll(f"{condition.sign}{condition.number}".removeprefix("="), word.start_pos)
        return word, condition

    def explode(self, parts: list[Any]) -> tuple[Token, Condition | None]:
        return parts[0], parts[1] if len(parts) > 1 else None

    def pool(self, parts: list[Any]) -> Pool:
        pool = _plain_pool(parts[0])
        for part in parts[1:]:
            if isinstance(part, Token):
                pool = replace(pool, keeps=(*pool.keeps, _keep(part)))
            elif isinstance(part, Condition):
                pool = replace(pool, counts=part.among(pool.values))
            else:
                pool = _exploding(pool, *part) if part[0] == "!" else _rerolling(pool, *part)
        return pool


def _plain_pool(dice: Token) -> Pool:
    before, _d, after = dice.partition("d")
    count, sides = int(before.strip() or 1), after.strip()
    if count > MOST_DICE:
        raise too_many_dice(dice.start_pos)
    if sides in NAMED_DICE:
        return Pool(count, NAMED_DICE[sides])
    if (top := int(sides)) == 0:
        raise Mistake("no_sides", _("A die needs at least one side."), dice.start_pos)
    if top > MOST_SIDES:
        raise Mistake("too_many_sides", _("A die can have at most {n} sides.", n=MOST_SIDES), dice.start_pos)
    return Pool(count, range(1, top + 1))


def too_many_dice(at: int | None) -> Mistake:
    return Mistake("too_many_dice", _("One roll can have at most {n} dice.", n=MOST_DICE), at)


def _keep(written: str) -> Keep:
    letters = written.rstrip("0123456789")
    word, count = letters.strip(), int(written[len(letters) :] or 1)
    return Keep(highest=word in ("k", "kh", "h", "dh"), count=count, drops=word.startswith("d"))


def _exploding(pool: Pool, mark: Token, condition: Condition | None) -> Pool:
    if pool.explodes:
        raise Mistake("explodes_twice", _("Dice can take only one !."), mark.start_pos)
    explodes = condition.among(pool.values) if condition else frozenset(pool.values[-1:])
    if len(explodes) == len(pool.values):
        raise Mistake("endless_explosion", _("Every face explodes, so it would never stop."), mark.start_pos)
    return replace(pool, explodes=explodes)


def _rerolling(pool: Pool, word: Token, condition: Condition) -> Pool:
    most, rerolls = 1 if word == "ro" else MOST_EXTRA_DRAWS, pool.rerolls | condition.among(pool.values)
    if pool.most_rerolls not in (0, most):
        raise Mistake("mixed_rerolls", _("The same dice can take ro or rr, but not both."), word.start_pos)
    if len(rerolls) == len(pool.values):
        raise Mistake("endless_reroll", _("This rerolls every face."), word.start_pos)
    return replace(pool, rerolls=rerolls, most_rerolls=most)


@cache
def parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", transformer=Building())
