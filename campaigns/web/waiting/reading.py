"""Keeping a member's place."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.commands.read_marks import mark_read, mark_shown
from campaigns.queries import unread
from campaigns.queries.posts import Page
from campaigns.visibility import access_campaign, access_scene


def keep_place(request: HttpRequest, page: Page) -> dict[str, Any]:
    """Marks a page of posts read, and says where its divider goes. A live page keeps the divider that it has."""
    first, divider = mark_shown(page), request.headers.get("RPW-Divider")
    kept = next((post for post in page.posts if str(post.id) == divider), None) if divider else None
    return {"first_unread": kept or first, "unread_earlier": first if first and first not in page.posts else None}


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
