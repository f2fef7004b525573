from datetime import timedelta
from typing import Annotated, Literal
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.commands.absences import release_characters
from campaigns.commands.locking import at_table, lock, require_gm, require_may_join, require_owner, touch
from campaigns.commands.playing import make_site_moves
from campaigns.commands.seats import reclaim_seat
from campaigns.models import Campaign, Invitation, Member, Role
from campaigns.visibility import Reader, one, seated
from rpw.accounts.models import User
from rules.core.asking import Ask
from rules.core.documents import Input
from rules.core.engine import Step
from rules.core.phrases import _, counted
from rules.core.refusal import Conflict, Forbidden
from rules.core.site_moves import PlayerJoined
from rules.core.state import GM

ROLES = {"player": _("Player"), "spectator": _("Spectator"), "co_gm": _("Co-GM")}
LIFETIMES = {**{days: counted("{n} day", "{n} days", days) for days in (1, 7, 30)}, 0: _("Until I revoke it")}


class Seating(Input):
    role: Annotated[Literal["player", "spectator", "co_gm"], Ask(_("Joins as"), choices=ROLES)] = "player"


class NewInvitation(Seating):
    days: Annotated[Literal[0, 1, 7, 30], Ask(_("The link lasts"), choices=LIFETIMES)] = 7


def invite(*, member: Member | None, details: NewInvitation) -> Invitation:
    with at_table(member, as_gm=True) as (reader, member):
        if details.role == "co_gm":
            require_owner(reader)
        expires_at = timezone.now() + timedelta(days=details.days) if details.days else None
        return reader.campaign.invitations.create(role=details.role, expires_at=expires_at)


def revoke_invitation(*, member: Member | None, id: UUID) -> None:
    with at_table(member, as_gm=True) as (reader, member):
        invitation = one(reader.campaign.invitations.all(), id)
        invitation.revoked = True
        invitation.save(update_fields=["revoked"])


def check_invitation(invitation: Invitation) -> None:
    if invitation.revoked:
        raise Conflict("invitation_revoked", _("The GM has revoked this invitation. Ask them for a new one."))
    if invitation.has_expired:
        raise Conflict("invitation_expired", _("This invitation has expired. Ask the GM for a new one."))


def accept_invitation(*, user: User, invitation: Invitation) -> Member:
    with transaction.atomic():
        campaign = lock(invitation.campaign)
        invitation.refresh_from_db()
        check_invitation(invitation)
        earlier = campaign.members.filter(user=user).first()
        if earlier and earlier.removed and earlier.left_at and invitation.created_at < earlier.left_at:
            raise Forbidden("removed", _("You were removed from this campaign after this link was made."))
        if invitation.seat_id:
            return reclaim_seat(campaign, user, invitation)
        return take_seat(campaign, user, invitation.role)


def take_seat(campaign: Campaign, user: User, role: str) -> Member:
    """The caller holds the campaign's lock. Somebody who comes back gets their old seat."""
    require_may_join(user)
    member, new = campaign.members.get_or_create(user=user, defaults={"role": role})
    if new or member.left_at:
        member.left_at, member.removed = None, False
        _give_role(campaign, member, role)
    return member


def change_role(*, member: Member | None, id: UUID, details: Seating) -> None:
    with at_table(member, as_gm=True) as (reader, member):
        other = one(seated(reader.campaign), id)
        if other.is_gm or details.role == "co_gm":
            require_owner(reader)
        _refuse_for_owner(other)
        _give_role(reader.campaign, other, details.role)


def hand_over(*, member: Member | None, id: UUID) -> None:
    """The old GM stays as a co-GM."""
    with at_table(member, as_gm=True) as (reader, member):
        require_owner(reader)
        heir = one(seated(reader.campaign).exclude(id=member.id), id)
        _give_role(reader.campaign, member, Role.CO_GM)
        _give_role(reader.campaign, heir, Role.GM)


def remove_member(*, member: Member | None, id: UUID) -> None:
    """With their own id, a member leaves. Their characters, and what waits on them, go to the GM."""
    with at_table(member, watching=True) as (reader, member):
        other = one(seated(reader.campaign), id)
        if other != member:
            require_gm(reader)
            if other.is_gm:
                require_owner(reader)
        _refuse_for_owner(other)
        other.left_at, other.removed = timezone.now(), other != member
        other.save(update_fields=["left_at", "removed"])
        release_characters(other)
        touch(reader.campaign)


def _give_role(campaign: Campaign, member: Member, role: str) -> None:
    first_time = role == Role.PLAYER and not member.has_played
    member.role, member.has_played = role, member.has_played or first_time
    member.save(update_fields=["role", "has_played", "left_at", "removed"])
    if role == Role.SPECTATOR:
        release_characters(member)
    if first_time:
        make_site_moves(Reader(campaign, member), member, [Step(PlayerJoined(), GM)])
    touch(campaign)


def _refuse_for_owner(member: Member) -> None:
    if member.role == Role.GM:
        raise Conflict("gm_needed", _("A campaign needs its GM. Hand it over to somebody else first."))
