"""Makes the posts of a request. The caller holds the campaign's lock."""

from collections.abc import Iterable, Sequence

from campaigns.commands.locking import touch
from campaigns.models import Member, Post, Scene, Voice
from campaigns.visibility import Reader
from rules.core.phrases import _
from rules.core.refusal import Forbidden, Refusal
from rules.core.table import AnyTable


def check_voice(reader: Reader, table: AnyTable, voice: str) -> None:
    if voice == Voice.OUT_OF_CHARACTER or (voice == Voice.NARRATOR and reader.is_gm):
        return
    if voice == Voice.NARRATOR:
        raise Forbidden("gm_only", _("Only the GM can post as the narrator."), field="character")
    if reader.character(voice) is None:
        raise Refusal("unknown_character", _("Choose a character who is in this scene."), field="character")
    if not reader.runs(voice):
        raise Forbidden("not_your_character", _("That character is somebody else's."), field="character")
    if not table.characters[voice].present:
        raise Forbidden("not_in_scene", _("That character is not in this scene."), field="character")


def check_audience(reader: Reader, table: AnyTable, audience: Iterable[str]) -> None:
    if not all(reader.character(id) and table.characters[id].present for id in audience):
        raise Refusal("unknown_character", _("A whisper is for characters who are in this scene."), field="audience")


def add_post(
    reader: Reader, member: Member, scene: Scene, *, html: str, voice: str, audience: Sequence[str] | None
) -> Post:
    scene.last_position += 1
    scene.save(update_fields=["last_position"])
    character = reader.cast.get(voice)
    post = scene.posts.create(
        position=scene.last_position,
        author=member,
        voice=Voice.CHARACTER if character else voice,
        character=character,
        html=html,
        whisper=audience is not None,
    )
    if audience:
        post.audience.add(*audience)
    touch(reader.campaign, post)
    return post


def audience_of(post: Post) -> list[str] | None:
    """For a reply that the same people should read."""
    if not post.whisper:
        return None
    ids = {*post.audience.values_list("id", flat=True), post.character_id}
    return sorted(str(id) for id in ids if id)
