from collections.abc import Sequence
from uuid import UUID

from campaigns.commands.locking import at_table
from campaigns.commands.writing import audience_of
from campaigns.models import Member, Post, Scene
from campaigns.models.draft import Draft
from campaigns.prepared import Update, prepared_update
from campaigns.prose.limits import MOST_HTML, check_length
from campaigns.queries.drafts import draft_of
from campaigns.queries.passages import quotation_of
from campaigns.visibility import one
from rules.core.typed import clean


def save_draft(
    *,
    member: Member | None,
    scene: Scene,
    text: str,
    voice: str = "",
    audience: Sequence[str] | None = None,
    form: str = "",
) -> Draft:
    """`form` names the form that it was typed in: a save can arrive after the post that it became."""
    check_length(len(text), MOST_HTML)  # far more than a post holds, so that an overlong one is kept to be cut down
    with at_table(member) as (reader, member):
        draft, _created = member.drafts.get_or_create(scene=one(reader.scenes(), scene.id))
        if not form or form != draft.posted_from:
            draft.text, draft.voice = clean(text) if text.strip() else "", clean(voice)[:36]
            draft.audience = None if audience is None else [id for id in audience if reader.character(id)]
            draft.save()
        return draft


def discard_draft(*, member: Member | None, scene: Scene, posted_from: str = "") -> None:
    posted_from = clean(posted_from)[:32]
    if member and _empty(member.id, scene.id, posted_from):  # their own, so it needs no lock
        return
    with at_table(member) as (reader, member):
        member.drafts.update_or_create(scene=one(reader.scenes(), scene.id), defaults=_emptied(posted_from))


def _emptied(posted_from: str) -> dict[str, object]:
    return {"text": "", "voice": "", "audience": None, "posted_from": posted_from}


@prepared_update
def _empty(member: UUID, scene: UUID, posted_from: str) -> Update:
    return Draft.objects.filter(member=member, scene=scene), _emptied(posted_from)


def quote_in_draft(*, member: Member | None, post: Post) -> Draft:
    """Quoting a whisper makes the draft a whisper to the same people, or to fewer if it was one already."""
    with at_table(member) as (reader, member):
        post = one(reader.posts(), post.id)
        draft = draft_of(reader, post.scene) or Draft()
        audience = draft.audience
        if (listeners := audience_of(post)) is not None:
            audience = listeners if audience is None else [id for id in audience if id in listeners]
        text = f"{draft.text}\n\n{quotation_of(reader, post)}\n\n".lstrip()
        return save_draft(member=member, scene=post.scene, text=text, voice=draft.voice, audience=audience)
