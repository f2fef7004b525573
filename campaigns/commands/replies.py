from datetime import time
from typing import Annotated

from django.utils import timezone

from campaigns.commands.dates import moment_ahead
from campaigns.commands.locking import at_table, touch
from campaigns.commands.notifying import notify
from campaigns.models import Character, Member, Post
from campaigns.queries.table import table_for
from campaigns.visibility import Reader, one, readers_of
from rules.core.asking import Ask
from rules.core.documents import Input, Label
from rules.core.phrases import Mention, _
from rules.core.refusal import Conflict, Refusal


class Asking(Input):
    characters: Annotated[list[str], Ask(_("Who should reply"))] = []
    due: Annotated[Label, Ask(_("Reply by"))] = ""


def ask_replies(*, member: Member | None, post: Post, asking: Asking) -> Post:
    """Sets who is asked: anybody left out no longer is. Without a date, the campaign's pace gives one."""
    with at_table(member, as_gm=True) as (reader, member):
        post = one(reader.posts().select_related("scene"), post.id)
        if post.scene.closed:
            raise Conflict("scene_closed", _("This scene is closed."))
        if post.deleted:
            raise Conflict("post_deleted", _("This post has been deleted."))
        able = {str(character.id): character for character in can_reply(reader, post)}
        if not set(asking.characters) <= able.keys():
            raise Refusal(
                "unknown_character", _("Choose characters whose players can read this post."), field="characters"
            )
        post.replies.exclude(character__in=[able[id] for id in asking.characters]).delete()
        now = timezone.now()
        dated = asking.due and asking.characters
        due_at = moment_ahead(asking.due, field="due", at=time(23, 59)) if dated else reader.campaign.due_from(now)
        for id in dict.fromkeys(asking.characters):
            reply, new = post.replies.get_or_create(character=able[id])
            if new:  # they may have been quicker than the GM
                later = post.scene.posts.filter(character=able[id], position__gt=post.position, deleted=False)
                reply.answer = later.order_by("whisper", "position").first()
            if reply.due_at != due_at:
                reply.since = now
                reply.set_due(due_at, start=now)
            reply.save()
            if new and not reply.answer and (owner := able[id].owner):
                words = _("The GM asks {who} to reply in “{scene}”", who=Mention(id), scene=post.scene.title)
                notify([owner.user], words, campaign=reader.campaign, post=post, owed=reply)
        touch(reader.campaign, post)
        return post


def can_reply(reader: Reader, post: Post) -> list[Character]:
    players = {member.id for member in readers_of(reader.campaign, post)}
    present = {character.id for character in table_for(reader, post.scene).present}
    return [c for c in reader.characters if c.owner_id in players and str(c.id) in present]
