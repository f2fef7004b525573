"""The GM scores a roll's dice again under the right numbers: a reversal, then the same moves with the same dice."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from django.db.models import Q

from campaigns.commands import ledger
from campaigns.commands.locking import at_table
from campaigns.commands.notices import announce
from campaigns.commands.playing import new_id
from campaigns.commands.recording import Recorder
from campaigns.commands.signing import Nonce
from campaigns.commands.undoing import FINAL, Reversal
from campaigns.models import Member, Move, Roll
from campaigns.visibility import Reader, one
from rules.core.documents import Json
from rules.core.engine import Sitting, Step
from rules.core.mechanic import Draw
from rules.core.move import AnyMove
from rules.core.phrases import _
from rules.core.refusal import Conflict, Refusal
from rules.core.state import GM, NOBODY, Who
from rules.core.table import AnyTable, Table
from rules.core.turn import Note, Thrown

OTHER_DICE = _("That would change which dice are rolled. Undo the move instead.")


@dataclass
class Correction:
    """The table just before a roll, and the move whose input the GM may now change."""

    roll: Roll
    reversal: Reversal
    table: AnyTable
    move: AnyMove
    who: Who

    @classmethod
    def of(cls, reader: Reader, roll: Roll) -> "Correction":
        if roll.void:
            raise Conflict("roll_void", _("A void roll cannot be corrected."))
        while roll.follows and not roll.follows.void:  # a reroll stands or falls with the dice that it kept
            roll = roll.follows
        first, action = roll.move, roll.move.action
        since = Move.objects.filter(id__gte=first.id, undone=False).exclude(name__in=FINAL)
        own = since.filter(action=action) if action else since.filter(id=first.id)
        set_off = Q(automatic=True, submission__in=own.values("submission")) if action else Q(id=first.id)
        moves = list(since.filter(Q(id__in=own.values("id")) | set_off).order_by("id"))
        assert first.scene
        reversal = Reversal.of(reader, first.scene, moves)
        table = Table(reader.campaign.rules, reversal.stored)
        if action is None:
            move, who = table.system.moves.get(first.name), _who(first)
        else:
            found = table.action(str(action.id))
            move, who = found.procedure.move("set_difficulty"), GM
            move = move if move and GM in move.movers(found.state, table) else None
        if move is None:
            raise Conflict("not_correctable", _("This roll has no difficulty to set again. Undo its move instead."))
        return cls(roll, reversal, table, move, who)

    @property
    def action(self) -> str | None:
        return str(self.roll.move.action_id) if self.roll.move.action_id else None


def correct_roll(*, member: Member | None, roll: Roll, input: Json, reason: str = "") -> Roll:
    """`input` is that of the action's `set_difficulty`; for a roll outside any action, that of its own move."""
    with at_table(member, as_gm=True) as (reader, member):
        ledger.follow_key(reader.campaign)
        correction = Correction.of(reader, one(reader.rolls(), roll.id))
        reversal, nonce = correction.reversal, Nonce.of(None)
        dice = _RecordedDice(list(Roll.objects.filter(move__in=reversal.moves, void=False).order_by("n")))
        sitting = Sitting(correction.table, dice, new_id, nonce.ticket(member, reader.campaign))
        try:
            _play_again(correction, sitting, input)
        except _OtherDice as error:
            raise Refusal("other_dice", OTHER_DICE) from error
        thrown = {item.id: item for event in sitting.events for item in event.story if isinstance(item, Thrown)}
        if any(item.dice != dice.recorded(id) for id, item in thrown.items()):
            raise Refusal("other_dice", OTHER_DICE)
        if all(item.spec == dice.spec_now(id) for id, item in thrown.items()):
            raise Refusal("nothing_changed", _("Those are the numbers that the roll already has."))

        reversal.record(member, reason, None)
        submission = member.submissions.create(campaign=reader.campaign, nonce=nonce.value, reason=reason)
        recorder = Recorder(reader, submission, reversal.scene, reversal.actions, sitting.table.store())
        for event in sitting.events:
            again = [item for item in event.story if isinstance(item, Thrown)]
            event.story = [item for item in event.story if isinstance(item, Note)]
            move = recorder.record(event, None if event.action else correction.roll.post, replayed=True)
            for item in again:
                _rescore(reader, member, dice.rolls[item.id], item, move, reason)
        recorder.save()
        for id, dropped in dice.rolls.items():
            if id not in thrown:
                ledger.void(reader.campaign, member, dropped, reason)
        announce(reader, submission)
        return dice.rolls[str(correction.roll.id)]


def _play_again(correction: Correction, sitting: Sitting, input: Json) -> None:
    first, *later = correction.reversal.moves
    if correction.action is None:
        sitting.make(Step(correction.move, correction.who, input))
        return
    passed = correction.reversal.actions[correction.action].state.get("passed")
    sitting.apply(Step(correction.move, GM, input, correction.action))
    sitting.make(Step(first.name, _who(first), first.input, correction.action))
    for move in later:
        # An outcome that has turned round goes back to the GM, who told the other one.
        turned = sitting.table.action(correction.action).state.passed != passed
        if not move.automatic and not (turned and move.name == "resolve"):
            with suppress(Refusal):
                sitting.make(Step(move.name, _who(move), move.input, correction.action))


def _who(move: Move) -> Who:
    return str(move.character_id) if move.character_id else GM if move.submission.member.is_gm else NOBODY


def _rescore(reader: Reader, member: Member, roll: Roll, thrown: Thrown, move: Move, reason: str) -> None:
    roll.move = move
    if thrown.spec != (roll.correction or {"spec": roll.spec})["spec"]:
        roll.correction = {"spec": thrown.spec, "result": thrown.result, "reason": reason}
        ledger.append(
            reader.campaign, "correction", {"roll": roll.n, "seat": member.seat, **roll.correction}, roll=roll
        )
    roll.save(update_fields=["move", "correction"])


class _RecordedDice:
    def __init__(self, rolls: list[Roll]) -> None:
        self.rolls = {str(roll.id): roll for roll in rolls}
        self._left: Iterator[Roll] = iter(rolls)

    def __call__(self, thrown: Thrown) -> Draw:
        roll = next(self._left, None)
        if roll is None or roll.mechanic != thrown.mechanic:
            raise _OtherDice
        thrown.id, dice = str(roll.id), iter(roll.dice)

        def draw(sides: int) -> int:
            recorded, face = next(dice, (None, 0))
            if recorded != sides:
                raise _OtherDice
            return int(face)

        return draw

    def recorded(self, id: str) -> list[tuple[int, int]]:
        return [(sides, face) for sides, face in self.rolls[id].dice]

    def spec_now(self, id: str) -> Json:
        roll = self.rolls[id]
        spec: Json = roll.correction["spec"] if roll.correction else roll.spec
        return spec


class _OtherDice(Exception):
    """Not a `Refusal`, which a move's `apply` may never raise."""
