from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from campaigns.commands.playing import submit
from campaigns.models import Scene
from campaigns.queries.posts import page_of
from campaigns.queries.queue import queue
from campaigns.queries.table import table_for
from campaigns.visibility import Reader, access_scene
from campaigns.web.forms.composer import Composer
from campaigns.web.reading import scene_page
from campaigns.web.refusals import is_fragment
from campaigns.web.responses import done, page, sent_nonce
from rules.core.phrases import _
from rules.core.refusal import Conflict, Refusal


@require_POST
def compose(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, scene = access_scene(request.user, id)
    composer, refusal = _composer(reader, scene, request.POST), None
    if not composer.refreshing:
        try:
            url = _send(request, reader, scene, composer)
        except Refusal as error:
            composer.refuse(refusal := error)
        else:
            if not is_fragment(request):
                return done(request, url)
            reader, scene = access_scene(request.user, id)
            return done(request, url, response=_fragment(request, reader, _composer(reader, scene, None), None))
    if is_fragment(request):
        return _fragment(request, reader, composer, refusal)
    return scene_page(request, reader, scene, page_of(reader, scene), composer, refusal)


def _send(request: HttpRequest, reader: Reader, scene: Scene, composer: Composer) -> str:
    nonce = sent_nonce(request)
    if composer.overtaken:
        # Perhaps by this very request, sent twice.
        earlier = reader.member and reader.member.submissions.filter(nonce=nonce.value).first()
        if earlier and (earlier.post.html if earlier.post else "") == composer.writing().html:
            return (earlier.post or scene).get_absolute_url()
        raise Conflict("stale", _("An action that you ticked has moved on. Look at it again, then post."))
    moves = [form.asked() for form in composer.forms]
    receipt = submit(member=reader.member, scene=scene, writing=composer.writing(), moves=moves, nonce=nonce)
    action = receipt.action
    return (receipt.post or (action and action.post) or scene).get_absolute_url()


def _composer(reader: Reader, scene: Scene, sent: QueryDict | None) -> Composer:
    here = [card for card in queue(reader, with_stories=False) if card.row.scene_id == scene.id]
    return Composer(reader, table_for(reader, scene), scene, here, sent)


def _fragment(request: HttpRequest, reader: Reader, composer: Composer, refusal: Refusal | None) -> HttpResponse:
    return page(request, "scenes/composer.html", reader, refusal, composer=composer, scene=composer.scene)
