from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.commands.drafts import quote_in_draft
from campaigns.commands.locking import require_player
from campaigns.commands.writing import audience_of
from campaigns.models.draft import Draft
from campaigns.queries.drafts import draft_of
from campaigns.queries.passages import quotation_of
from campaigns.visibility import access_post, access_scene
from campaigns.web.forms.composer import keep_draft
from campaigns.web.refusals import is_fragment


@never_cache
def draft(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, scene = access_scene(request.user, id)
    require_player(reader)
    kept = keep_draft(reader, scene, request.POST) if request.method == "POST" else draft_of(reader, scene) or Draft()
    return JsonResponse({"text": kept.text, "voice": kept.voice, "audience": kept.audience})


@require_POST
def quote(request: HttpRequest, id: UUID) -> HttpResponse:
    """A script adds the quotation to the composer that is on its page; without one, it goes into the draft."""
    reader, post = access_post(request.user, id)
    if is_fragment(request):
        audience = audience_of(post)
        known = audience and [id for id in audience if reader.character(id)]
        return JsonResponse({"text": quotation_of(reader, post), "audience": known})
    quote_in_draft(member=reader.member, post=post)
    return redirect(f"{post.scene.get_absolute_url()}#composer")
