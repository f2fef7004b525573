"""The GM's pages, and everybody's private notes."""

from collections.abc import Set
from typing import Annotated, Literal

from django.db.models import QuerySet
from django.utils import timezone
from pydantic import Field

from campaigns.commands.contents import read_contents
from campaigns.commands.locking import at_table
from campaigns.commands.notifying import notify
from campaigns.models import Member
from campaigns.models.library import Page
from campaigns.prose.asides import ASIDE
from campaigns.prose.excerpt import pictured
from campaigns.visibility import Reader, one, seated
from rules.core.asking import Ask
from rules.core.documents import Input
from rules.core.phrases import _, in_context
from rules.core.refusal import Conflict, Refusal

MOST_PAGES = 500
KINDS = {"lore": _("Lore"), "rules": _("House rules"), "handout": in_context("page", "Handout")}
READERS = {"all": _("Everybody"), "some": _("Some characters"), "gm": _("Only the GM")}


class NoteDetails(Input):
    title: Annotated[str, Field(min_length=1, max_length=160), Ask(_("Title"))]


class PageDetails(NoteDetails):
    kind: Annotated[Literal["lore", "rules", "handout"], Ask(_("What it is"), "buttons", KINDS)] = "lore"
    readers: Annotated[Literal["all", "some", "gm"], Ask(_("Who reads it"), "buttons", READERS)] = "all"
    audience: Annotated[list[str], Ask(_("Which characters"))] = []


def save_page(
    *, member: Member | None, details: PageDetails, html: str, page: Page | None = None, version: str | None = None
) -> Page:
    """`version` is that of the page as the writer opened it."""
    with at_table(member, as_gm=True) as (reader, member):
        page = _to_write(reader.pages(), member, page, version)
        if details.readers == "some" and not (details.audience and all(map(reader.character, details.audience))):
            raise Refusal("unknown_character", _("Choose characters of this campaign."), field="audience")
        knew = _readers(reader, page)
        page.kind, page.readers = details.kind, details.readers
        _write(reader, page, details.title, html)
        page.audience.set(details.audience if details.readers == "some" else [])
        if details.kind == "handout" or details.readers == "some":
            told = [each.user for each in _readers(reader, page) - knew if not each.is_gm]
            words = _("The GM has shared “{title}” with you", title=page.title)
            notify(told, words, campaign=reader.campaign, url=page.get_absolute_url())
        return page


def save_note(
    *, member: Member | None, details: NoteDetails, html: str, page: Page | None = None, version: str | None = None
) -> Page:
    with at_table(member, watching=True) as (reader, member):
        page = _to_write(reader.notes(), member, page, version)
        page.kind = Page.Kind.NOTE
        _write(reader, page, details.title, html)
        return page


def delete_page(*, member: Member | None, page: Page) -> None:
    """Or a note."""
    with at_table(member, as_gm=not page.is_note, watching=page.is_note) as (reader, member):
        one(reader.notes() if page.is_note else reader.pages(), page.id).delete()


def undivided(reader: Reader, html: str) -> str:
    """Prose that all its readers read whole, with its mentions linked and its pictures checked."""
    if ASIDE.search(html):
        detail = _("Private asides and languages work only in a scene's posts. Take this one out.")
        raise Refusal("no_asides_here", detail, field="text")
    return read_contents(reader, html).html


def _to_write(pages: QuerySet[Page], member: Member, page: Page | None, version: str | None) -> Page:
    if page is None:
        if pages.count() >= MOST_PAGES:
            raise Conflict("too_many_pages", _("There is room for {limit} of these. Delete one.", limit=MOST_PAGES))
        return Page(campaign_id=member.campaign_id, author=member)
    page = one(pages, page.id)
    if version not in (None, page.version):
        raise Conflict("page_changed", _("This was changed while you wrote. Save again to replace that change."))
    page.edited_at = timezone.now()
    return page


def _write(reader: Reader, page: Page, title: str, html: str) -> None:
    page.title, page.html = " ".join(title.split()), undivided(reader, html)
    page.save()
    page.pictures.set(pictured(page.html))


def _readers(reader: Reader, page: Page) -> Set[Member]:
    members = seated(reader.campaign).select_related("user")
    return {member for member in members if Reader(reader.campaign, member).pages().filter(id=page.id).exists()}
