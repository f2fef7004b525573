import json
from datetime import datetime
from uuid import UUID

from django.http import HttpResponseBase
from django.urls import path
from pydantic import Field

from campaigns.api.characters import CharacterRecord, Kind, get_character
from campaigns.api.records import Object, Record
from campaigns.api.resources import Call, Operation, creates, resource
from campaigns.books.downloads import Edition, book_download
from campaigns.books.epub import MEDIA_TYPE
from campaigns.commands import moving_in, sheet_files
from campaigns.commands.characters import Casting
from campaigns.commands.locking import require_gm
from campaigns.models import Character
from campaigns.moving.files import text_of
from campaigns.moving.thread import Thread
from campaigns.queries.sheet_files import sheet_file_for
from campaigns.visibility import access_campaign, access_character
from campaigns.wording import say
from rules.core.documents import Input, Line


class OldThread(moving_in.Arrival):
    content: str = Field(description="The thread, as CSV, JSON or plain text.")


class OldPostRecord(Record):
    at: datetime
    author: str
    recipients: list[str] | None = Field(description="Null is everybody, and an empty list is the GM alone.")
    html: str = Field(description="Without its asides.")


class ThreadPreview(Record):
    title: str
    names: dict[str, str] = Field(description="Who each name would be, as in the request's `names`.")
    unread_columns: list[str]
    kept_for_gm: list[str] = Field(description="Where the posts are whose private parts could not be told apart.")
    posts: list[OldPostRecord]


class MovedThread(Record):
    scene: UUID
    url: str


class SheetFile(Record):
    format: str
    version: int
    game: str
    name: str
    concept: str
    sheet: Object


class Importing(Input):
    kind: Kind | None = Field(None, description="For the GM to set.")


class Replacing(Input):
    reason: Line = ""


def preview_thread(call: Call, body: OldThread) -> ThreadPreview:
    """See how an old thread would be moved in (GM)."""
    thread = _thread(call, body)
    plan, names = moving_in.plan_arrival(call.reader, thread, body), thread.names
    posts = [
        OldPostRecord(
            at=at,
            author=names[post.author],
            recipients=post.recipients and [names[name] for name in post.recipients],
            html=post.html,
        )
        for at, post in plan.posts
    ]
    return ThreadPreview(
        title=body.title or thread.title,
        names={names[name]: who for name, who in plan.cast.items()},
        unread_columns=thread.unread,
        kept_for_gm=[say(post.place) for post in thread.posts if post.sealed],
        posts=posts,
    )


def move_thread_in(call: Call, body: OldThread) -> MovedThread:
    """Make a scene of an old thread (GM)."""
    scene = moving_in.move_in(member=call.member, thread=_thread(call, body), arrival=body)
    return MovedThread(scene=scene.id, url=call.url_of(scene))


def get_book(call: Call, query: Edition) -> HttpResponseBase:
    """The campaign as a book, with all that the caller may read."""
    return book_download(call.reader, query)


def get_sheet_file(call: Call, character: Character) -> SheetFile:
    """A character as a sheet file."""
    return SheetFile(**sheet_file_for(call.reader, character))


def import_character(call: Call, body: SheetFile, query: Importing) -> CharacterRecord:
    """Make a character from a sheet file."""
    casting = Casting(kind=query.kind) if query.kind else None
    return _loaded(call, sheet_files.import_character(member=call.member, text=_file(body), casting=casting))


def replace_sheet(call: Call, character: Character, body: SheetFile, query: Replacing) -> CharacterRecord:
    """Replace a character's sheet with that of a sheet file."""
    sheet_files.replace_sheet(member=call.member, character=character, text=_file(body), reason=query.reason)
    return _loaded(call, character)


def _thread(call: Call, body: OldThread) -> Thread:
    require_gm(call.reader)
    return Thread(text_of(None, body.content))


def _file(body: SheetFile) -> str:
    return json.dumps(body.model_dump(mode="json"))


def _loaded(call: Call, character: Character) -> CharacterRecord:
    character.refresh_from_db()
    return get_character(call.afresh(), character)


ROUTES = {
    "campaigns/<uuid:id>/threads/": resource(access_campaign, post=creates(move_thread_in)),
    "campaigns/<uuid:id>/threads/preview/": resource(access_campaign, post=Operation(preview_thread, harmless=True)),
    "campaigns/<uuid:id>/book/": resource(access_campaign, get=Operation(get_book, streams=(MEDIA_TYPE, "text/html"))),
    "campaigns/<uuid:id>/characters/import/": resource(access_campaign, post=creates(import_character)),
    "characters/<uuid:id>/file/": resource(access_character, get=get_sheet_file, put=replace_sheet),
}
urlpatterns = [path(route, view) for route, view in ROUTES.items()]
