"""The pages on which the GM undoes a move or corrects a roll."""

from copy import copy
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.commands.campaigns import Reason
from campaigns.commands.correcting import Correction, correct_roll
from campaigns.commands.locking import require_gm
from campaigns.commands.undoing import last_request, undo
from campaigns.models import Action, Post
from campaigns.queries.cards import Card
from campaigns.queries.history import label_of
from campaigns.queries.offers import Offer
from campaigns.queries.rolls import access_roll
from campaigns.visibility import Reader, access_action, access_post
from campaigns.web.forms.model_form import Form, posted
from campaigns.web.forms.move_form import MoveForm
from campaigns.web.responses import done, form_page, page
from campaigns.wording import say
from rules.core.refusal import Refusal


def undo_action(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, action = access_action(request.user, id)
    return _undo(request, reader, action, action.post)


def undo_on_post(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, post = access_post(request.user, id)
    return _undo(request, reader, post, post)


def _undo(request: HttpRequest, reader: Reader, target: Action | Post, post: Post) -> HttpResponse:
    require_gm(reader)
    moves, gm = last_request(target), _("GM")
    names = [
        f"{say(label)} ({reader.name_of(move.character_id) if move.character_id else gm})"
        for move in moves
        if (label := label_of(reader, move))
    ]
    intro = _("This takes back: %(moves)s. Pools and sheets return, rolls are voided, and the scene shows it.")

    def take_back(given: Reason) -> str:
        undo(member=reader.member, target=target, reason=given.reason, request=request.POST.get("base"))
        return post.get_absolute_url()

    return form_page(
        request,
        reader,
        Form(Reason, posted(request)),
        take_back,
        stay=True,
        title=_("Undo the last move"),
        intro=intro % {"moves": ", ".join(names)},
        button=_("Undo"),
        base=moves[0].submission.nonce,
    )


def correct(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, roll = access_roll(request.user, id)
    require_gm(reader)
    correction, card = Correction.of(reader, roll), None
    if correction.action:
        row = copy(correction.reversal.actions[correction.action])
        row.state = correction.reversal.stored.actions[correction.action].state
        card = Card(row, reader, correction.table)
    form = MoveForm(
        reader,
        correction.table,
        correction.reversal.scene,
        Offer(correction.move, [correction.who], []),
        card=card,
        sent=posted(request),
        refreshing="refresh" in request.POST,
        initial=None if card else correction.roll.move.input,
    )
    reason, refusal = Form(Reason, posted(request)), None
    if request.method == "POST" and not form.refreshing:
        try:
            correct_roll(member=reader.member, roll=roll, input=form.fields.data, reason=reason.clean().reason)
            return done(request, roll.post.get_absolute_url())
        except Refusal as error:
            form.refuse(refusal := error)
    return page(request, "play/correct.html", reader, refusal, fragment="form", form=form, reason=reason, roll=roll)
