"""Notices as their recipient may read them now, which may be less than when they were written."""

from dataclasses import dataclass
from datetime import datetime
from html import escape

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Post
from campaigns.models.aside import Aside
from campaigns.models.notice import Delivery, Notice
from campaigns.prose.excerpt import plain_text
from campaigns.queries.owed import Owed
from campaigns.visibility import Reader, memberships
from campaigns.wording import say
from rpw.accounts.models import User
from rules.core.phrases import load_words

EXCERPT_LENGTH = 600


@dataclass(frozen=True)
class Told:
    row: Notice
    headline: str
    excerpt: str
    url: str
    due_at: datetime | None


def told_to(user: User, notices: QuerySet[Notice]) -> list[Told]:
    """In the current language and in the order given."""
    rows = _with_subjects(notices)
    told = [_tell(row) for row in rows if row.campaign_id is None]
    for member in memberships(user).filter(campaign__in={row.campaign_id for row in rows}):
        told += _readable(
            Reader(member.campaign, member), [row for row in rows if row.campaign_id == member.campaign_id]
        )
    return sorted(told, key=lambda one: rows.index(one.row))


def told_to_all(campaign: Campaign, notices: QuerySet[Notice]) -> list[Told]:
    """For a webhook: what an onlooker could read is just what every member can."""
    return _readable(Reader(campaign, None), _with_subjects(notices))


def failed_mail(user: User) -> QuerySet[Delivery]:
    return Delivery.objects.filter(notice__user=user, failures__gt=0).order_by("-id")


def failed_webhooks(campaign: Campaign) -> QuerySet[Delivery]:
    return Delivery.objects.filter(notice__campaign=campaign, notice__user=None, failures__gt=0).order_by("-id")


def _with_subjects(notices: QuerySet[Notice]) -> list[Notice]:
    return list(notices.select_related("campaign", "post", "wait__action__post", "reply__post"))


def _readable(reader: Reader, rows: list[Notice]) -> list[Told]:
    posts = reader.posts().filter(id__in=[row.post_id for row in rows if row.post_id], deleted=False)
    actions = reader.actions().filter(id__in=[row.wait.action_id for row in rows if row.wait])
    seen = {None, *posts.values_list("id", flat=True), *actions.values_list("id", flat=True)}
    rows = [row for row in rows if row.post_id in seen and (row.wait and row.wait.action_id) in seen]
    asides = list(reader.asides().filter(post__in=posts).select_related("language").order_by("offset", "id"))
    return [_tell(row, reader, _excerpt(row.post, asides) if row.post else "") for row in rows]


def _tell(row: Notice, reader: Reader | None = None, excerpt: str = "") -> Told:
    owed = row.wait or row.reply
    place = row.post or row.campaign
    url = row.url or (Owed(owed).url if owed else place.get_absolute_url() if place else "/")
    due_at = owed.due_at if owed and row.campaign and not row.campaign.paused_at else None
    return Told(row, say(load_words(row.words), reader), excerpt, url, due_at)


def _excerpt(post: Post, asides: list[Aside]) -> str:
    """The reader's own asides stand in their places, so one inside a spoiler is left out with it."""
    html = post.html
    for aside in reversed([aside for aside in asides if aside.post_id == post.id]):
        label = aside.language.name if aside.language else _("Private aside")
        words = escape(f"[{label}: {plain_text(aside.html)}]")
        html = f"{html[: aside.offset]}<p>{words}</p>{html[aside.offset :]}"
    text = plain_text(html)
    return text if len(text) <= EXCERPT_LENGTH else text[:EXCERPT_LENGTH].rsplit(" ", 1)[0] + "…"
