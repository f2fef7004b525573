"""Whether a recorded result follows from its spec and its dice."""

from collections.abc import Sequence
from typing import Any

from rules.core.mechanic import Mechanic
from rules.ledger.report import Invalid


def check_result(mechanic: Mechanic[Any, Any], body: dict[str, Any], dice: Sequence[Sequence[int]]) -> None:
    left = list(reversed(dice))

    def draw(sides: int) -> int:
        if not left or left[-1][0] != sides:
            raise Invalid("dice", "its spec draws other dice than those recorded")
        return left.pop()[1]

    try:
        spec = mechanic.spec.model_validate(body.get("spec"))
    except ValueError:
        raise Invalid("spec", f"its spec is not one of {mechanic.name}") from None
    right = vars(mechanic.roll(spec, draw))
    if left:
        raise Invalid("dice", "its spec draws fewer dice than those recorded")
    result = body.get("result")
    # To Python, true equals 1.
    if result != right or any(type(result[name]) is not type(value) for name, value in right.items()):
        raise Invalid("result", f"its result does not follow from its dice, which give {right}")
