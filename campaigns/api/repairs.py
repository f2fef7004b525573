"""The GM's ways of putting play right. None of them erases anything."""

from pydantic import Field

from campaigns.api.actions import ActionRecord, changed_action
from campaigns.api.posts import PostRecord, changed_post
from campaigns.api.records import Object, Record
from campaigns.api.resources import Call
from campaigns.api.rolls import RollRecord, get_roll
from campaigns.commands import correcting, repairs, undoing
from campaigns.commands.campaigns import Reason
from campaigns.commands.locking import require_gm
from campaigns.models import Action, Post, Roll


class Rescoring(Reason):
    input: Object = Field(description="That of the action's `set_difficulty`, or else of the roll's own move.")


class Undoing(Reason):
    request: str | None = Field(None, description="From a GET of this address, so that a resend takes back no more.")


class LastRequest(Record):
    request: str
    moves: list[str]


def void_roll(call: Call, roll: Roll, body: repairs.Voiding) -> RollRecord:
    """Set a roll aside (GM).

    It stays in the ledger, and what came of it stands.
    """
    return get_roll(call, repairs.void_roll(member=call.member, roll=roll, reason=body.reason))


def reveal_roll(call: Call, roll: Roll) -> RollRecord:
    """Show a secret or whispered roll to its scene (GM)."""
    return get_roll(call, repairs.reveal_roll(member=call.member, roll=roll))


def correct_roll(call: Call, roll: Roll, body: Rescoring) -> RollRecord:
    """Score the same dice again under the right numbers (GM)."""
    return get_roll(call, correcting.correct_roll(member=call.member, roll=roll, **body.model_dump()))


def last_on_action(call: Call, action: Action) -> LastRequest:
    """What undo would take back on an action (GM)."""
    return _last(call, action)


def undo_on_action(call: Call, action: Action, body: Undoing) -> ActionRecord:
    """Take back the last request that moved an action, and void its rolls (GM)."""
    undoing.undo(member=call.member, target=action, **body.model_dump())
    return changed_action(call, action)


def last_on_post(call: Call, post: Post) -> LastRequest:
    """What undo would take back on a post (GM)."""
    return _last(call, post)


def undo_on_post(call: Call, post: Post, body: Undoing) -> PostRecord:
    """Take back the last table move that was made on a post (GM)."""
    undoing.undo(member=call.member, target=post, **body.model_dump())
    return changed_post(call, post)


def _last(call: Call, target: Action | Post) -> LastRequest:
    require_gm(call.reader)
    moves = undoing.last_request(target)
    return LastRequest(request=moves[0].submission.nonce, moves=[move.name for move in moves])
