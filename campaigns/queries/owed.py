"""What the table is waiting for from somebody, in all of their campaigns."""

from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Case, OuterRef, Q, QuerySet, When

from campaigns.models import Campaign, Member, Role, Scene, Wait
from campaigns.models.notice import Notice
from campaigns.models.reply import Reply
from campaigns.prepared import prepared
from campaigns.queries.unread import count_of, unread_count
from campaigns.visibility import SEATED, Reader, Visitor, memberships
from rules.core.phrases import Words, in_context

GM_ROLES = (Role.GM, Role.CO_GM)
REPLY = in_context("owed", "Reply")


class Tally(NamedTuple):
    member: UUID
    revision: int
    owed: int
    notices: int  # the user's unread ones, in all campaigns and none


@dataclass(frozen=True)
class Owed:
    row: Wait | Reply

    @property
    def scene(self) -> Scene:
        return self.row.action.scene if isinstance(self.row, Wait) else self.row.post.scene

    @property
    def who(self) -> UUID | None:
        """Whose move or reply it is; for a step of the GM's, whose action."""
        return self.row.character_id or (self.row.action.character_id if isinstance(self.row, Wait) else None)

    @property
    def step(self) -> Words:
        if isinstance(self.row, Reply):
            return REPLY
        return self.scene.campaign.rules.procedure(self.row.action.kind).steps[self.row.step]

    @property
    def url(self) -> str:
        if isinstance(self.row, Reply):
            return self.row.post.get_absolute_url()
        return f"{self.row.action.post.get_absolute_url().partition('#')[0]}#action-{self.row.action_id}"


@dataclass(frozen=True)
class Agenda:
    """One campaign's part of the home page."""

    reader: Reader
    owed: list[Owed]
    unread: list[tuple[Scene, int]]


def open_waits() -> QuerySet[Wait]:
    return Wait.objects.filter(action__is_open=True).select_related("action__scene__campaign", "action__post")


def open_replies() -> QuerySet[Reply]:
    """One that can no longer be given holds nobody up."""
    possible = Q(post__deleted=False, post__scene__closed=False, character__retired=False)
    return Reply.objects.filter(possible, answer=None).select_related("post__scene__campaign")


def tallies(user: Visitor) -> list[Tally]:
    """For the header of every page, so it is one query."""
    return [Tally(*row) for row in _tallies(user.pk)] if user.is_authenticated else []


@prepared
def _tallies(user: int) -> QuerySet[Member, tuple[UUID, int, int, int]]:
    def owed(*, gm: bool) -> Any:
        waits, replies = _owed_by(OuterRef("pk"), OuterRef("campaign"), gm=gm)
        return count_of(waits) + count_of(replies)

    seats = Member.objects.filter(SEATED, user=user).annotate(
        owed=Case(
            When(campaign__finished=True, then=0), When(role__in=GM_ROLES, then=owed(gm=True)), default=owed(gm=False)
        ),
        unread=count_of(Notice.objects.filter(user=user, listed=True, read=False)),
    )
    return seats.values_list("id", "revision", "owed", "unread")


def revisions(*, user: int | None = None, campaign: str | None = None) -> list[int]:
    """Of a user's seats, or of a public campaign for an onlooker."""
    if campaign:
        return list(Campaign.objects.filter(id=campaign, public=True).values_list("revision", flat=True))
    seats = Member.objects.filter(user=user, user__is_active=True, left_at=None)
    return list(seats.values_list("revision", flat=True))


def listed_notices(user: Visitor) -> QuerySet[Notice]:
    return Notice.objects.filter(user=user.pk, listed=True)


def agendas(user: Visitor) -> list[Agenda]:
    """Campaigns that wait on them first, and finished ones last."""
    found = [
        agenda_of(Reader(member.campaign, member)) for member in memberships(user).order_by("campaign__name", "id")
    ]
    return sorted(found, key=lambda agenda: (agenda.reader.campaign.finished, not agenda.owed, not agenda.unread))


def agenda_of(reader: Reader) -> Agenda:
    rows: list[Wait | Reply] = []
    if reader.member and not reader.campaign.finished:
        waits, replies = _owed_by(reader.member, reader.campaign, gm=reader.is_gm)
        rows += waits.filter(action__in=reader.actions().filter(is_open=True))
        rows += replies.filter(reader.sees_post("post__"))
    scenes = reader.scenes().annotate(unread=unread_count(reader)).order_by("-created_at")
    unread: list[tuple[Scene, int]] = [(scene, scene.unread) for scene in scenes if scene.unread]
    return Agenda(reader, [Owed(row) for row in sorted(rows, key=lambda row: row.since)], unread)


def _owed_by(member: Any, campaign: Any, *, gm: bool) -> tuple[QuerySet[Wait], QuerySet[Reply]]:
    """The GM also owes whatever nobody else can give, or has given in time."""
    waits = open_waits().filter(action__campaign=campaign)
    replies = open_replies().filter(character__campaign=campaign)
    own = Q(character__owner=member)
    if gm:
        own |= Q(character__owner=None) | Q(with_gm=True)
        return waits.filter(own | Q(action__secret=True)), replies.filter(own)
    return waits.filter(own, action__secret=False), replies.filter(own)
