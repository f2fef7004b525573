"""Most cards of a page are over, and draw the same every time. Their HTML is kept, by all that it is drawn from."""

import hashlib
from collections.abc import Callable

from django.core.cache.backends.locmem import LocMemCache
from django.utils.translation import get_language

from campaigns.queries.cards import Card

# In this process alone: a key is the card's whole content, so nothing kept can be out of date.
_kept = LocMemCache("settled-cards", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 2000}})


def drawn(card: Card, draw: Callable[[], str]) -> str:
    if card.row.is_open or card.panel.template or any(offer.move.is_main(card.state) for offer in card.offers):
        return draw()  # it shows times, forms or things of its game's own
    key = hashlib.sha256(repr(_drawn_from(card)).encode()).hexdigest()
    if (html := _kept.get(key)) is None:
        _kept.set(key, html := draw())
    return str(html)


def _drawn_from(card: Card) -> list[object]:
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
