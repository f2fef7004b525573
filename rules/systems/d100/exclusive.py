"""Things that only one person can try at a time, and that a fumble may ruin (P16)."""

from rules.core.display import Chip
from rules.core.phrases import _
from rules.core.refusal import Conflict
from rules.core.typed import fold
from rules.systems.d100.attempt import Attempt
from rules.systems.d100.table import D100Table, Target


def targets(table: D100Table, *, private_too: bool = False) -> dict[str, Target]:
    """By folded name: those that the scene remembers, and those that an open attempt holds."""
    found = {fold(target.name): target.model_copy() for target in table.scene.targets}
    for action in table.open_actions():
        attempt = action.state
        if isinstance(attempt, Attempt) and attempt.target and (private_too or not action.private):
            target = found.setdefault(fold(attempt.target), Target(name=attempt.target))
            target.tried_in, target.tried_by = table.scene.round.number, attempt.character
    return found


def require_free(table: D100Table, name: str, character: str | None, *, private_too: bool = False) -> None:
    """A turn's actions happen at once, so whoever tries something has it until the turn ends."""
    target = targets(table, private_too=private_too).get(fold(name))
    if target and target.ruined:
        raise Conflict("ruined", _("“{name}” is ruined: nobody can try it now.", name=target.name), field="target")
    if target and target.tried_in == table.scene.round.number and target.tried_by != character:
        detail = _("Somebody else has “{name}” for this turn.", name=target.name)
        raise Conflict("taken", detail, field="target")


def remember(table: D100Table, attempt: Attempt, *, ruined: bool) -> None:
    known = table.scene.targets
    target = next((target for target in known if fold(target.name) == fold(attempt.target)), None)
    if target is None:
        known.append(target := Target(name=attempt.target))
    target.tried_in, target.tried_by = attempt.decided_in, attempt.character
    target.ruined |= ruined


def target_chips(table: D100Table) -> list[Chip]:
    return [
        Chip(_("{name}: ruined", name=target.name), "bad")
        if target.ruined
        else Chip(_("{name}: in use this turn", name=target.name))
        for target in targets(table).values()
        if target.ruined or target.tried_in == table.scene.round.number
    ]
