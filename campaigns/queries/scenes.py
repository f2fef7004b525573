from dataclasses import dataclass
from datetime import datetime

from django.db.models import OuterRef, Subquery

from campaigns.models import Character, Post, Scene
from campaigns.queries.unread import unread_count
from campaigns.visibility import Reader


@dataclass(frozen=True)
class ListedScene:
    row: Scene
    last_post: Post | None
    unread: int = 0

    @property
    def moved_at(self) -> datetime:
        return self.last_post.created_at if self.last_post else self.row.created_at


def listed_scenes(reader: Reader) -> list[ListedScene]:
    """Open scenes first, each by the newest post that this reader can see."""
    newest = Post.objects.filter(reader.sees_post(), scene=OuterRef("pk")).order_by("-position").values("id")[:1]
    visible = reader.scenes().select_related("safety")
    scenes = list(visible.annotate(last_id=Subquery(newest), unread=unread_count(reader)))
    posts = Post.objects.select_related("author__user").in_bulk([scene.last_id for scene in scenes if scene.last_id])
    listed = [ListedScene(scene, posts.get(scene.last_id), scene.unread) for scene in scenes]
    return sorted(listed, key=lambda scene: (not scene.row.closed, scene.moved_at), reverse=True)


def scene_of(reader: Reader, character: Character) -> Scene | None:
    """Where a move made from the character's sheet goes: the liveliest open scene that they are in."""
    if not reader.plays or character.retired:
        return None
    admitted = set(character.presences.values_list("scene", flat=True))
    scenes = (listed.row for listed in listed_scenes(reader) if not listed.row.closed)
    return next((scene for scene in scenes if character.npc or not scene.limited or scene.id in admitted), None)
