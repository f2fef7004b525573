"""Changes to a post that is already written. None of them touches its actions or its rolls."""

from collections.abc import Sequence

from django.utils import timezone

from campaigns.commands.contents import read_contents, store_contents
from campaigns.commands.locking import at_table, touch
from campaigns.commands.writing import audience_of, check_audience
from campaigns.models import Member, Post, Voice
from campaigns.models.aside import Aside
from campaigns.queries.table import table_for
from campaigns.visibility import Reader, one
from rules.core.phrases import _
from rules.core.refusal import Conflict, Forbidden, Refusal


def require_changeable(reader: Reader, post: Post) -> None:
    mine = reader.member is not None and post.author_id == reader.member.id
    if not reader.plays or not (mine or reader.is_gm) or post.voice == Voice.TABLE:
        raise Forbidden("not_your_post", _("Only its author or the GM can change a post."))
    if post.deleted:
        raise Conflict("post_deleted", _("This post has been deleted."))


def edit_post(*, member: Member | None, post: Post, html: str) -> Post:
    with at_table(member) as (reader, member):
        post = _changeable(reader, post)
        if not html and post.html:
            raise Refusal("empty_post", _("Write something first."), field="text")
        contents, now = read_contents(reader, html), timezone.now()
        before = {_meaning(aside): aside.edited_at for aside in post.asides.prefetch_related("audience")}
        _clear_contents(post)
        asides = store_contents(post, contents)
        for aside in asides:
            aside.edited_at = before.get(_meaning(aside), now)
            aside.save(update_fields=["edited_at"])
        # An edit to an aside alone is marked on that aside: the rest of the table must not learn of it.
        if reworded := contents.html != post.html:
            post.revisions.create(html=post.html, editor=member, replaced_at=now)
            post.html, post.edited_at = contents.html, now
            post.save(update_fields=["html", "edited_at"])
        if any(aside.edited_at == now for aside in asides):
            post.revisions.update(withheld=True)
        touch(reader.campaign, post, secret=not reworded)
        return post


def delete_post(*, member: Member | None, post: Post) -> Post:
    with at_table(member) as (reader, member):
        post = _changeable(reader, post)
        post.html, post.deleted = "", True
        post.save(update_fields=["html", "deleted"])
        post.revisions.all().delete()
        _clear_contents(post)
        touch(reader.campaign, post)
        return post


def amend_audience(*, member: Member | None, post: Post, audience: Sequence[str] | None) -> Post:
    """Replies that were whispered to the same people on this post's cards follow it."""
    with at_table(member, as_gm=True) as (reader, member):
        post = one(reader.posts(), post.id)
        check_audience(reader, table_for(reader, post.scene), audience or ())
        listeners = audience_of(post)
        replies = Post.objects.filter(moves__action__post=post, moves__action__secret=False, whisper=True).distinct()
        followers = [reply for reply in replies if reply != post and audience_of(reply) == listeners]
        if audience is not None:  # whoever an open action waits on must still see it
            waited_on = post.actions.filter(is_open=True, secret=False).values_list("character", "waits__character")
            needed = {str(id) for pair in waited_on for id in pair if id and not reader.cast[str(id)].npc}
            audience = sorted({*audience, *needed})
        touch(reader.campaign, post)
        for each in (post, *followers):
            each.whisper = audience is not None
            each.save(update_fields=["whisper"])
            speaker = [str(post.character_id)] if each != post and post.character_id else []
            each.audience.set([*audience, *speaker] if audience is not None else [])
        touch(reader.campaign, post)
        return post


def _meaning(aside: Aside) -> tuple[object, ...]:
    return aside.html, aside.language_id, frozenset(aside.audience.all())


def _clear_contents(post: Post) -> None:
    post.illustrations.all().delete()
    post.asides.all().delete()


def _changeable(reader: Reader, post: Post) -> Post:
    post = one(reader.posts(), post.id)
    require_changeable(reader, post)
    return post
