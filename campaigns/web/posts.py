from typing import Annotated
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from campaigns.commands import posts as commands
from campaigns.commands.locking import require_gm
from campaigns.commands.writing import audience_of
from campaigns.queries.passages import source_of
from campaigns.queries.table import table_for
from campaigns.visibility import access_post
from campaigns.web.forms.model_form import Form, posted
from campaigns.web.forms.prose import sent_prose
from campaigns.web.responses import form_page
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
