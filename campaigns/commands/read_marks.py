"""A member's own place in each scene. It is nobody else's business, so it takes no lock and tells nobody."""

from collections.abc import Iterable

from django.db import transaction

from campaigns.models import Member, Post, Scene
from campaigns.models.notice import Notice
from campaigns.models.read_mark import ReadMark
from campaigns.queries.posts import Page
from campaigns.queries.unread import first_unread, read_up_to
from campaigns.visibility import Reader


def mark_shown(page: Page) -> Post | None:
    """Marks the scene read to the end of a page of it. Gives what was the first unread post, if it has been passed."""
    reader, scene = page.reader, page.scene
    if reader.member is None or (before := read_up_to(reader, scene)) >= scene.last_position:
        return None
    if (last := max((post.position for post in page.posts), default=0)) <= before:
        return None
    _advance(reader.member, scene, last)
    first = first_unread(reader, scene, before)
    return first if first and first.position <= last else None


def mark_read(reader: Reader, scenes: Iterable[Scene]) -> None:
    if reader.member:
        for scene in scenes:
            _advance(reader.member, scene, scene.last_position)


def _advance(member: Member, scene: Scene, position: int) -> None:
    with transaction.atomic():
        ReadMark.objects.bulk_create([ReadMark(member=member, scene=scene)], ignore_conflicts=True)
        member.read_marks.filter(scene=scene, position__lt=position).update(position=position)
        told = Notice.objects.filter(user=member.user_id, read=False, post__scene=scene, post__position__lte=position)
        told.update(read=True)
