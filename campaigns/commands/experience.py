from typing import Annotated
from uuid import UUID

from pydantic import Field

from campaigns.commands.characters import require_editable
from campaigns.commands.locking import at_table, touch
from campaigns.models import Character, Experience, Member
from campaigns.queries.experience import unspent
from campaigns.visibility import one
from rules.core.asking import Ask
from rules.core.documents import Input, Line
from rules.core.phrases import _
from rules.core.refusal import Conflict, Refusal


class Award(Input):
    points: Annotated[int, Field(ge=-10_000, le=10_000), Ask(_("Points"))]
    note: Annotated[Line, Ask(_("For"))] = ""


class Purchase(Input):
    note: Annotated[Line, Field(min_length=1), Ask(_("What to buy"))]
    cost: Annotated[int, Field(ge=0, le=10_000), Ask(_("Cost"))]


def award_experience(*, member: Member | None, character: Character, award: Award) -> Experience:
    with at_table(member, as_gm=True) as (reader, member):
        touch(reader.campaign, secret=character.npc)
        return character.experience.create(member=member, status=Experience.Status.AWARDED, **award.model_dump())


def request_purchase(*, member: Member | None, character: Character, purchase: Purchase) -> Experience:
    with at_table(member) as (reader, member):
        require_editable(reader, character)
        _require_points(character, purchase.cost)
        status = Experience.Status.APPROVED if reader.is_gm else Experience.Status.REQUESTED
        touch(reader.campaign, secret=character.npc)
        return character.experience.create(member=member, status=status, points=-purchase.cost, note=purchase.note)


def judge_purchase(*, member: Member | None, character: Character, id: UUID, approve: bool) -> Experience:
    with at_table(member, as_gm=True) as (reader, member):
        line = one(character.experience.all(), id)
        if line.status != Experience.Status.REQUESTED:
            raise Conflict("already_judged", _("That purchase has already been answered."))
        if approve:
            _require_points(character, -line.points)
        line.status = Experience.Status.APPROVED if approve else Experience.Status.DECLINED
        line.save(update_fields=["status"])
        touch(reader.campaign, secret=character.npc)
        return line


def _require_points(character: Character, cost: int) -> None:
    if cost > (have := unspent(character)):
        detail = _("That costs {cost}, and there are {have} points unspent.", cost=cost, have=have)
        raise Refusal("not_enough_experience", detail, field="cost")
