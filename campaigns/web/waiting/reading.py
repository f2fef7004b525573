"""Keeping a member's place."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.commands.read_marks import mark_read, mark_shown
from campaigns.models import Post, Scene
from campaigns.queries import unread
from campaigns.visibility import Reader, access_campaign, access_scene


def keep_place(request: HttpRequest, reader: Reader, scene: Scene, shown: Sequence[Post]) -> dict[str, Any]:
    """Marks a page of posts read, and says where its divider goes. A live page keeps the divider that it has."""
    first = mark_shown(reader, scene, shown)
    kept = next((post for post in shown if str(post.id) == request.headers.get("RPW-Divider")), None)
    return {"first_unread": kept or first, "unread_earlier": first if first not in shown else None}


@require_safe
def first_unread(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, scene = access_scene(request.user, id)
    post = unread.first_unread(reader, scene, unread.read_up_to(reader, scene))
    return redirect(f"{post.get_absolute_url().partition('#')[0]}#unread" if post and reader.member else post or scene)


@require_POST
def mark_all_read(request: HttpRequest, id: UUID) -> HttpResponse:
    reader = access_campaign(request.user, id)
    mark_read(reader, reader.scenes())
    return redirect(reader.campaign)
