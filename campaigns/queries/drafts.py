"""What a writer has not sent yet, and what others have sent meanwhile."""

from django.db.models import QuerySet

from campaigns.models import Post, Scene, Voice
from campaigns.models.draft import Draft
from campaigns.visibility import Reader

MOST_SHOWN = 5


def draft_of(reader: Reader, scene: Scene) -> Draft | None:
    return Draft.objects.filter(member=reader.member, scene=scene).exclude(text="").first()


def last_by_others(reader: Reader, scene: Scene) -> Post | None:
    return _by_others(reader, scene).only("id", "scene").first()


def posted_since(reader: Reader, scene: Scene, seen: Post | None) -> list[Post]:
    """The last few that others have posted after `seen`, oldest first."""
    later = _by_others(reader, scene).filter(position__gt=seen.position if seen else 0, deleted=False)
    return list(later.select_related("author__user")[:MOST_SHOWN])[::-1]


def _by_others(reader: Reader, scene: Scene) -> QuerySet[Post]:
    return reader.posts(scene).exclude(author=reader.member).exclude(voice=Voice.TABLE).order_by("-position")
