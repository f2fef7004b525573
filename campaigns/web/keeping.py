"""What a scene's page keeps of its HTML, in each process's own memory. Nothing is cleared: a change makes a new key."""

import hashlib
from collections.abc import Callable

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaigns.models import Scene
from campaigns.queries.cards import Card
from campaigns.queries.posts import ShownPost
from campaigns.visibility import Reader
from campaigns.web.shelf import Shelf

EDITIONS = Shelf(most_bytes=2_000_000, seconds=60)  # no longer, since an edition tells the time
SETTLED = Shelf(most_bytes=3_000_000, seconds=24 * 3600)  # its keys hold all that it shows


def edition(request: HttpRequest, reader: Reader, scene: Scene) -> str | None:
    """Names a page as one person reads it until the campaign is next written to.

    Onlookers share theirs, since nothing that is kept for them has a form.
    """
    if request.method == "POST":
        return None
    get_token(request)  # makes the secret that their forms are drawn with
    person = (reader.member.id, request.META["CSRF_COOKIE"]) if reader.member else request.user.is_authenticated
    place = (reader.campaign.epoch, scene.id, request.get_full_path())  # an import counts its writes from nothing
    return repr((reader.campaign.writes, person, place, get_language(), timezone.get_current_timezone_name()))


def kept(shelf: Shelf, key: list[object] | None, draw: Callable[[], str]) -> str:
    return draw() if key is None else SafeString(shelf.get(hashlib.sha256(repr(key).encode()).digest(), draw))


def words_key(shown: ShownPost, reader: Reader, *, signed_in: bool) -> list[object]:
    post = shown.row
    named = [post.character_id, *shown.audience, *(id for passage in shown.passages for id in passage.audience)]
    return [
        (get_language(), timezone.get_current_timezone_name(), timezone.localdate(), signed_in),
        (post.id, post.created_at, post.edited_at, post.deleted, post.voice, post.whisper, str(post.author)),
        [(id, found and found.name) for id in named for found in [reader.character(id)]],
        (reader.portraits.get(str(post.character_id)), post.id in reader.bookmarked, shown.rolled_at),
        shown.passages,
    ]


def card_key(card: Card) -> list[object] | None:
    if card.row.is_open or card.panel.template or any(offer.move.is_main(card.state) for offer in card.offers):
        return None  # it shows times, forms or things of its game's own
    reader, row = card.reader, card.row
    rolls = [(r.id, r.post_id, r.secrecy, r.void, r.void_reason, r.correction) for r in card.rolls]
    return [
        get_language(),
        (reader.is_gm, reader.plays, sorted(reader.own), [(c.id, c.name, c.owner_id) for c in reader.characters]),
        (row.id, row.version, row.secret, row.scene.closed, row.post.whisper),
        card.panel,
        [(beat.move.id, beat.move.undone, beat.private) for beat in card.story],
        rolls,
        [(offer.move.name, bool(offer.movers)) for offer in card.offers],
    ]
