"""The GM takes back a request: its changes are reversed, its rolls voided, and nothing is erased."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from django.db.models import Q

from campaigns.commands import ledger
from campaigns.commands.locking import at_table, touch
from campaigns.commands.notices import announce
from campaigns.commands.recording import Recorder
from campaigns.commands.signing import Nonce
from campaigns.models import Action, Change, Member, Move, Post, Roll, Scene, Submission
from campaigns.queries.history import describe
from campaigns.queries.table import actions_in_play, stored_table
from campaigns.visibility import Reader, one
from campaigns.wording import say
from rules.core import journal
from rules.core.phrases import Words, _, dump_words
from rules.core.refusal import Conflict
from rules.core.table import Stored
from rules.core.undo import Overtaken, reverse

UNDO = "undo"
TAKEN_BACK = _("The GM takes back the last move.")
FINAL = (UNDO, "reveal_roll", "close_scene")  # what has been seen cannot be unseen, and a scene is reopened instead


def last_request(target: Action | Post) -> list[Move]:
    """The moves that undo would take back: for an action, its latest request; for a post, its latest table move."""
    standing = Move.objects.filter(undone=False).exclude(name__in=FINAL)
    if isinstance(target, Action):
        changed = Change.objects.filter(campaign=target.campaign_id, subject="action", key=str(target.id))
        candidates = standing.filter(Q(action=target) | Q(id__in=changed.values("move")))
    else:
        candidates = standing.filter(post=target, action=None)
    last = candidates.order_by("-id").first()
    if last is None:
        raise Conflict("nothing_to_undo", _("There is no move to take back here."))
    return list(standing.filter(submission=last.submission_id).select_related("action", "submission").order_by("id"))


def undo(*, member: Member | None, target: Action | Post, reason: str = "", request: str | None = None) -> None:
    """`request` is the nonce of the request that the GM was shown, so that a second click takes back no more."""
    with at_table(member, as_gm=True) as (reader, member):
        scene = one(reader.scenes(), target.scene_id)
        moves = last_request(target)
        if request and request != moves[0].submission.nonce:
            raise Conflict("stale", _("That is no longer the last move. Look again before you undo."))
        ledger.follow_key(reader.campaign)
        note = _("The GM takes back the last move: {reason}", reason=reason) if reason else TAKEN_BACK
        submission = Reversal.of(reader, scene, moves).record(member, reason, note)
        for roll in Roll.objects.filter(move__in=moves, void=False).order_by("n"):
            ledger.void(reader.campaign, member, roll, reason or say(_("The move was taken back.")))
        announce(reader, submission)


@dataclass
class Reversal:
    """The table as it would be without some moves. Nothing is written until `record`."""

    reader: Reader
    scene: Scene
    moves: Sequence[Move]
    actions: dict[str, Action]
    stored: Stored
    lines: list[tuple[Change, journal.Change]]  # each line of the journal, with the one that reverses it

    @classmethod
    def of(cls, reader: Reader, scene: Scene, moves: Sequence[Move]) -> "Reversal":
        if scene.closed:
            raise Conflict("scene_closed", _("This scene is closed."))
        rows = list(Change.objects.filter(move__in=moves).order_by("id"))
        changes = [_line(row) for row in rows]
        involved = [
            *(row.key for row in rows if row.subject == "action"),
            *(str(m.action_id) for m in moves if m.action_id),
        ]
        actions = actions_in_play(scene, involved)
        try:
            stored, undoing = reverse(reader.campaign.rules, stored_table(reader, scene, actions), changes)
        except Overtaken as overtaken:
            raise _depended_on(reader, rows[changes.index(overtaken.change)], moves) from overtaken
        return cls(reader, scene, moves, actions, stored, list(zip(reversed(rows), undoing, strict=True)))

    def record(self, member: Member, reason: str, note: Words | None) -> Submission:
        campaign = self.reader.campaign
        submission = member.submissions.create(campaign=campaign, nonce=Nonce.of(None).value, reason=reason)
        recorder = Recorder(self.reader, submission, self.scene, self.actions, self.stored)
        told = set()
        for move in reversed(self.moves):
            place = move.action_id or move.post_id
            public = move.action_id or any(item.get("only") is None for item in move.story if "note" in item)
            story = [{"note": dump_words(note), "only": None if public else []}] if note and place not in told else []
            told.add(place)
            undoing = submission.moves.create(
                name=UNDO,
                scene=self.scene,
                action_id=move.action_id,
                post_id=None if move.action_id else move.post_id,
                story=story,
            )
            for row, back in self.lines:
                if row.move_id == move.id:
                    recorder.journal(undoing, [back], row.post, secret=row.secret)
            if any(row.subject in ("pools", "sheet") for row, _back in self.lines if row.move_id == move.id):
                touch(campaign)
            else:
                home = move.action.post if move.action else move.post
                touch(campaign, home, scene=self.scene, secret=bool(move.action and move.action.secret))
        Move.objects.filter(id__in=[move.id for move in self.moves]).update(undone=True)
        recorder.save()
        return submission


def _line(row: Change) -> journal.Change:
    key = "" if row.subject == "scene" else row.key
    return journal.Change(cast(journal.Subject, row.subject), key, tuple(row.path), row.before, row.after)


def _depended_on(reader: Reader, row: Change, moves: Sequence[Move]) -> Conflict:
    later = reader.changes().filter(subject=row.subject, key=row.key, id__gt=row.id, move__undone=False)
    for change in later.exclude(move__in=moves).exclude(move__name=UNDO).order_by("-id")[:200]:
        if change.path[: len(row.path)] == row.path[: len(change.path)]:
            what, why = describe(reader, change)
            detail = _(
                "Later play depends on it: {what} has changed since ({why}). Undo that first.", what=what, why=why
            )
            return Conflict("depended_on", detail)
    return Conflict("depended_on", _("Later play depends on it. Undo that first, or set the values by hand."))
