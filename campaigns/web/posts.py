from typing import Annotated
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from campaigns.commands import posts as commands
from campaigns.commands.locking import require_gm
from campaigns.commands.writing import audience_of
from campaigns.queries.offers import offers
from campaigns.queries.passages import source_of
from campaigns.queries.table import table_for
from campaigns.visibility import access_post
from campaigns.web.forms.model_form import Form, posted
from campaigns.web.forms.prose import sent_prose
from campaigns.web.responses import form_page, page
from rules.core.asking import Ask, Choice, Hint
from rules.core.documents import Input
from rules.core.phrases import _


class Audience(Input):
    whisper: Annotated[bool, Ask(_("It is a whisper"), help=_("Its actions and rolls have the same readers."))] = False
    audience: Annotated[list[str], Ask(_("Who reads it, besides its author and the GM"))] = []


def edit_post(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, post = access_post(request.user, id)
    commands.require_changeable(reader, post)

    def save(_nothing: Input) -> str:
        return commands.edit_post(member=reader.member, post=post, html=sent_prose(request.POST)).get_absolute_url()

    text = request.POST["text"] if "text" in request.POST else source_of(reader, post)
    form = Form(Input, posted(request))
    return form_page(request, reader, form, save, template="scenes/edit_post.html", stay=True, post=post, text=text)


def delete_post(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, post = access_post(request.user, id)
    commands.require_changeable(reader, post)

    def delete(_nothing: Input) -> str:
        return commands.delete_post(member=reader.member, post=post).get_absolute_url()

    title, intro = gettext("Delete the post"), gettext("Its text goes. Its actions and rolls stay in the scene.")
    form = Form(Input, posted(request))
    return form_page(request, reader, form, delete, stay=True, title=title, intro=intro, button=title)


def amend_audience(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, post = access_post(request.user, id)
    require_gm(reader)
    party = [Choice(c.id, c.name) for c in table_for(reader, post.scene).present if c.seat or not c.npc]

    def save(given: Audience) -> str:
        audience = given.audience if given.whisper else None
        return commands.amend_audience(member=reader.member, post=post, audience=audience).get_absolute_url()

    initial = {"whisper": post.whisper, "audience": audience_of(post) or []}
    form = Form(Audience, posted(request), initial=initial, hints={"audience": Hint(choices=party)})
    return form_page(request, reader, form, save, stay=True, title=gettext("Who reads this post"))


@require_safe
def menu(request: HttpRequest, id: UUID) -> HttpResponse:
    """What this reader can do with a post. It is fetched as it opens, since a page of them is slow to draw."""
    reader, post = access_post(request.user, id)
    system, can_play = reader.campaign.rules, reader.plays and not post.scene.closed
    possible = offers(reader, system.moves.values(), None, table_for(reader, post.scene)) if can_play else []
    declarations = [name for name, move in system.declarations.items() if move.place == "main"]
    return page(
        request,
        "scenes/post_menu.html",
        reader,
        fragment="items",
        post=post,
        scene=post.scene,
        can_play=can_play,
        post_moves=[found.move for found in possible if found.movers and found.move.place == "post"],
        attachable=[f.move for f in possible if f.move.place == "composer" or f.move.name in declarations],
    )
