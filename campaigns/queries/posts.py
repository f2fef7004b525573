"""A scene's posts, a page at a time. Pages are found by position, so the last costs what the first does."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from campaigns.models import Action, Character, Post, Scene
from campaigns.queries.cards import Beat, Card, Stories, cards
from campaigns.queries.passages import Passage, passages_of
from campaigns.queries.revisions import first_rolls
from campaigns.visibility import Reader
from rules.core.table import AnyTable

PAGE_SIZE = 25


@dataclass(frozen=True)
class Page:
    posts: list[Post]
    has_earlier: bool
    next: Post | None  # the first post of the following page


@dataclass
class ShownPost:
    row: Post
    character: Character | None  # none for a hidden one too
    audience: list[str] = field(default_factory=list)
    story: list[Beat] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    answers: list[Action] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    rolled_at: datetime | None = None  # known only where it was edited

    def after_roll(self, edited_at: datetime | None) -> bool:
        return bool(self.rolled_at and edited_at and self.rolled_at < edited_at)


def page_of(reader: Reader, scene: Scene, *, start: int | None = None, before: int | None = None) -> Page:
    """From the position `start`, or up to the position `before`, or else the newest posts."""
    visible = reader.posts(scene)
    posts = visible.select_related("author__user")
    if start is not None:
        found = list(posts.filter(position__gte=start).order_by("position")[: PAGE_SIZE + 1])
        following = found[PAGE_SIZE] if len(found) > PAGE_SIZE else None
        return Page(found[:PAGE_SIZE], visible.filter(position__lt=start).exists(), following)
    earlier = posts if before is None else posts.filter(position__lt=before)
    found = list(earlier.order_by("-position")[: PAGE_SIZE + 1])
    following = None if before is None else visible.filter(position__gte=before).order_by("position").first()
    return Page(found[:PAGE_SIZE][::-1], len(found) > PAGE_SIZE, following)


def page_around(reader: Reader, post: Post) -> Page:
    """The newest page if the post is on it, or else one that starts just before it."""
    newest = page_of(reader, post.scene)
    if post in newest.posts:
        return newest
    lead = reader.posts(post.scene).filter(position__lt=post.position).order_by("-position")[:2]
    return page_of(reader, post.scene, start=min([post.position, *lead.values_list("position", flat=True)]))


def shown_posts(reader: Reader, table: AnyTable, scene: Scene, posts: list[Post]) -> list[ShownPost]:
    """For posts taken from `reader.posts()`."""
    shown = {post.id: ShownPost(post, reader.character(post.character_id)) for post in posts}
    actions = list(Action.objects.filter(reader.sees_card(), post__in=shown).order_by("created_at", "id"))
    for action in actions:
        action.scene, action.post = scene, shown[action.post_id].row
    stories = Stories(reader, actions, shown)
    for card in cards(reader, table, actions, stories):
        shown[card.row.post_id].cards.append(card)

    known = {action.id: action for action in actions}
    if elsewhere := {id for ids in stories.answered_by.values() for id in ids} - known.keys():
        known.update((action.id, action) for action in reader.actions().filter(id__in=elsewhere))
    audiences = audiences_of(reader, posts)
    passages = passages_of(reader, posts)
    rolled = first_rolls(reader, [p for p in posts if p.edited_at or any(each.edited_at for each in passages[p.id])])
    for id, post in shown.items():
        post.passages, post.rolled_at = passages[id], rolled.get(id)
        post.story, post.audience = stories.of_post[id], audiences[id]
        post.answers = [known[a] for a in stories.answered_by[id] if a in known and known[a].post_id != id]
    return list(shown.values())


def audiences_of(reader: Reader, posts: list[Post]) -> dict[UUID, list[str]]:
    """The ids of the characters that each whisper is for, as far as the reader knows of them."""
    audiences = defaultdict(list)
    if whispers := [post.id for post in posts if post.whisper]:
        for post, character in Post.audience.through.objects.filter(post__in=whispers).values_list("post", "character"):
            if reader.character(character):
                audiences[post].append(str(character))
    return audiences
