import json
from uuid import UUID

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.commands import characters as commands
from campaigns.commands.campaigns import Reason
from campaigns.commands.locking import require_gm, require_player
from campaigns.models import Role
from campaigns.queries.experience import unspent
from campaigns.queries.offers import offers
from campaigns.queries.scenes import scene_of
from campaigns.queries.sheets import sheet_context, sheet_for
from campaigns.queries.table import table_for
from campaigns.visibility import Reader, access_campaign, access_character, seated
from campaigns.web.forms.model_form import Form, posted
from campaigns.web.forms.reading import read_json
from campaigns.web.responses import blaming, form_page, page
from rules.core.asking import Choice, Hint
from rules.core.documents import Input, Json


@require_safe
def characters(request: HttpRequest, id: UUID) -> HttpResponse:
    reader = access_campaign(request.user, id)
    prefetch_related_objects(reader.characters, "owner__user")
    active = [character for character in reader.characters if not character.retired]
    groups = [
        (_("Player characters"), [character for character in active if not character.npc]),
        (_("NPCs"), [character for character in active if character.npc]),
        (_("Retired"), [character for character in reader.characters if character.retired]),
    ]
    panels = reader.campaign.rules.party_panels(table_for(reader), reader.seat)
    return page(request, "characters/characters.html", reader, groups=groups, panels=panels)


@require_safe
def character(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, character = access_character(request.user, id)
    sheet, system = sheet_for(reader, character), reader.campaign.rules
    context: Json = {"character": character, "may_edit": commands.may_edit(reader, character)}
    if sheet is not None:
        scene = scene_of(reader, character)
        table = table_for(reader, scene)
        moves = offers(reader, [m for m in system.table_moves if m.place == "sheet"], None, table) if scene else []
        context |= {
            **sheet_context(sheet, table, str(id)),
            "scene": scene,
            "can_play": scene is not None and reader.runs(str(id)),
            "moves": [found.move for found in moves if str(id) in found.everyone],
            "experience": character.experience.order_by("-at"),
            "unspent": unspent(character),
        }
    return page(request, "characters/character.html", reader, **context)


def new_character(request: HttpRequest, id: UUID) -> HttpResponse:
    reader = access_campaign(request.user, id)
    require_player(reader)
    npc = reader.is_gm and "npc" in request.GET
    start = reader.campaign.new_sheet(npc=npc).model_dump(mode="json")
    parts = _Parts(request, reader, {}, {"kind": "npc" if npc else "player"}, start)

    def create(_nothing: Input) -> str:
        identity, casting = parts.clean()
        with blaming(parts.sheet):
            made = commands.create_character(
                member=reader.member, identity=identity, casting=casting, sheet=parts.sheet.data
            )
        return made.get_absolute_url()

    context: Json = {
        "title": _("A new character"),
        "button": _("Create the character"),
        "before": parts.forms,
        "wide": True,
    }
    return form_page(request, reader, Form(Input, posted(request)), create, **context)


def edit_character(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, character = access_character(request.user, id)
    commands.require_editable(reader, character)
    base = read_json(request.POST.get("base")) or sheet_for(reader, character).model_dump(mode="json")
    identity = {"name": character.name, "concept": character.concept}
    parts = _Parts(request, reader, identity, commands.casting_of(character).model_dump(), base)

    def save(given: Reason) -> str:
        identity, casting = parts.clean()
        with blaming(parts.sheet):
            commands.edit_character(
                member=reader.member,
                character=character,
                identity=identity,
                casting=casting,
                sheet=parts.sheet.data,
                base=base,
                reason=given.reason,
            )
        return character.get_absolute_url()

    context: Json = {"title": character.name, "before": parts.forms, "base": json.dumps(base), "wide": True}
    return form_page(request, reader, Form(Reason, posted(request)), save, **context)


def retire_character(request: HttpRequest, id: UUID) -> HttpResponse:
    reader, character = access_character(request.user, id)
    require_gm(reader)
    pending = 0 if character.retired else len(commands.open_actions_of(character))

    def retire(_nothing: Input) -> str:
        agreed = request.POST.get("base") == str(pending)
        commands.retire_character(
            member=reader.member, character=character, retired=not character.retired, withdraw_actions=agreed
        )
        return character.get_absolute_url()

    title = (_("Bring %(name)s back") if character.retired else _("Retire %(name)s")) % {"name": character.name}
    intro = _("A retired character keeps their sheet and their posts, but cannot act.")
    if pending:
        intro = _("Open actions that they are part of will be withdrawn: %(n)s.") % {"n": pending}
    form = Form(Input, posted(request))
    return form_page(request, reader, form, retire, title=title, intro=intro, button=title, base=str(pending))


class _Parts:
    """The three forms of the page on which a character is made or edited."""

    def __init__(self, request: HttpRequest, reader: Reader, identity: Json, casting: Json, sheet: Json) -> None:
        sent = posted(request)
        players = seated(reader.campaign).exclude(role=Role.SPECTATOR).select_related("user")
        owners = {"owner": Hint(choices=[Choice(str(member.id), str(member)) for member in players])}
        self.identity = Form(commands.Identity, sent, initial=identity)
        self.casting = Form(commands.Casting, sent, initial=casting, hints=owners) if reader.is_gm else None
        self.sheet = Form(reader.campaign.rules.sheet, sent, initial=sheet, prefix="sheet.", id="sheet", reader=reader)
        self.forms = [form for form in (self.identity, self.casting, self.sheet) if form]

    def clean(self) -> tuple[commands.Identity, commands.Casting | None]:
        with blaming(self.identity):
            identity = self.identity.clean()
        if self.casting is None:
            return identity, None
        with blaming(self.casting):
            return identity, self.casting.clean()
