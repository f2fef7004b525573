"""The scene's page."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.models import Scene
from campaigns.queries.offers import offers
from campaigns.queries.posts import Page, page_around, page_of, shown_posts
from campaigns.queries.queue import queue
from campaigns.queries.table import table_for
from campaigns.visibility import Reader, access_post, access_scene, one
from campaigns.web.forms.composer import Composer
from campaigns.web.responses import page
from campaigns.web.waiting.reading import keep_place
from rules.core.refusal import Refusal
from rules.core.shapes import shape_of
from rules.core.table import AnyTable
from rules.shared.standing_difficulty import standing_chips


@require_safe
def scene(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, scene = access_scene(request.user, id)
    place = {}
    for name, bound in (("from", "start"), ("before", "before")):
        if name in request.GET:
            place[bound] = 0 if request.GET[name] == "start" else one(reader.posts(scene), request.GET[name]).position
    return scene_page(request, reader, scene, page_of(reader, scene, **place))


@require_safe
def post(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, post = access_post(request.user, id)
    return scene_page(request, reader, post.scene, page_around(reader, post))


def scene_page(
    request: HttpRequest,
    reader: Reader,
    scene: Scene,
    posts: Page,
    composer: Composer | None = None,
    refusal: Refusal | None = None,
) -> HttpResponse:
    table = table_for(reader, scene)
    waiting = queue(reader, with_stories=False, laid={scene.id: table}) if reader.plays else []
    if composer is None and reader.plays and not scene.closed and posts.next is None:
        composer = Composer(reader, table, scene, lambda: [card for card in waiting if card.row.scene_id == scene.id])
    return page(
        request,
        "scenes/scene.html",
        reader,
        refusal,
        scene=scene,
        page=posts,
        posts=shown_posts(reader, table, scene, posts.posts),
        composer=composer,
        queue=waiting,
        **keep_place(request, reader, scene, posts.posts),
        **_surroundings(reader, scene, table),
    )


def _surroundings(reader: Reader, scene: Scene, table: AnyTable) -> dict[str, Any]:
    system, seat = table.system, reader.seat
    in_menus = [move for move in system.table_moves if move.place in ("main", "more")]
    possible = [] if scene.closed else offers(reader, in_menus, None, table)
    own = [found for found in possible if found.movers]
    in_rail = [c for c in table.present if c.id in reader.own or (reader.is_gm and not c.npc)]
    return {
        "chips": [*system.chips(table, seat), *standing_chips(table)],
        "meters": system.meters(table),
        "panels": system.panels(table, seat),
        "boards": system.boards(table, seat),
        "summaries": [(character, system.summary(character, table)) for character in in_rail],
        "main_moves": [found.move for found in own if found.move.place == "main"],
        "more_moves": [found.move for found in own if found.move.place == "more"],
        "can_play": reader.plays and not scene.closed,
        "scene_has_fields": bool(shape_of(system.scene).fields),
    }
