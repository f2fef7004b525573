"""What a post said before it was edited."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Q

from campaigns.models import Member, Move, Post
from campaigns.visibility import Reader


@dataclass(frozen=True)
class Version:
    html: str | None  # none where it is withheld from this reader
    by: Member
    at: datetime
    after_roll: bool


def versions_of(reader: Reader, post: Post) -> list[Version]:
    """Oldest first, down to today's text."""
    rolled_at = first_rolls(reader, [post]).get(post.id)
    readable = dict(reader.revisions().filter(post=post).values_list("id", "html"))
    versions, by, at, after_roll = [], post.author, post.created_at, False
    for revision in post.revisions.select_related("editor__user").defer("html").order_by("id"):
        html = readable.get(revision.id)
        # A picture that was edited out is no longer served.
        versions.append(Version(html and re.sub(r"<img [^<>]*>", "🖼", html), by, at, after_roll))
        by, at = revision.editor, revision.replaced_at
        after_roll = rolled_at is not None and rolled_at < at
    return [*versions, Version(post.html, by, at, after_roll)]


def first_rolls(reader: Reader, posts: Sequence[Post]) -> dict[UUID, datetime]:
    """When dice that this reader can see were first rolled for each post, or with it."""
    first: dict[UUID, datetime] = {}
    if posts:
        rolls = reader.rolls().filter(Q(post__in=posts) | Q(move__in=Move.objects.filter(post__in=posts)))
        for home, made_with, at in rolls.order_by("-n").values_list("post", "move__post", "at"):
            first[home] = first[made_with or home] = at
    return first
