"""Deleting an account. Its seats stay, nameless, so every campaign keeps its posts, its rolls and its ledger."""

from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from campaigns.archives.personal import erase_private
from campaigns.commands.absences import release_characters
from campaigns.commands.locking import lock, touch
from campaigns.commands.notifying import notify
from campaigns.models import Campaign, Member, Role
from campaigns.visibility import memberships, seated
from rpw.accounts.models import User
from rules.core.phrases import _
from rules.core.refusal import Forbidden

SUCCESSION = (Role.CO_GM, Role.PLAYER, Role.SPECTATOR)


@dataclass(frozen=True)
class Bequest:
    campaign: Campaign
    heir: Member | None  # none: nobody else is at the table, so the campaign is deleted


def bequests(user: User) -> list[Bequest]:
    """What would become of the campaigns that they run."""
    seats = memberships(user).filter(role=Role.GM).order_by("joined_at")
    return [Bequest(seat.campaign, _heir_of(seat)) for seat in seats]


@transaction.atomic
def delete_account(*, user: User) -> None:
    if user.is_demo:
        raise Forbidden("demo_account", _("A demo account is for every visitor, so it cannot be deleted."))
    for seat in user.memberships.order_by("campaign"):
        lock(seat.campaign)
        seat.refresh_from_db()
        if seat.role != Role.GM:
            _vacate(seat)
        elif heir := _heir_of(seat):
            _bequeath(seat, heir)
            _vacate(seat)
        else:
            seat.campaign.delete()
    user.delete()


def _heir_of(gm: Member) -> Member | None:
    others = seated(gm.campaign).exclude(id=gm.id).select_related("user")
    return min(
        others,
        key=lambda other: (not (other.user and other.user.is_active), SUCCESSION.index(other.role), other.joined_at),
        default=None,
    )


def _bequeath(gm: Member, heir: Member) -> None:
    gm.role, heir.role = Role.CO_GM, Role.GM
    Member.objects.bulk_update([gm, heir], ["role"])
    words = _("The GM has deleted their account, and the campaign is now yours")
    notify([heir.user], words, campaign=gm.campaign, url=gm.campaign.get_absolute_url())


def _vacate(seat: Member) -> None:
    erase_private(seat)
    release_characters(seat)
    seat.left_at, seat.away_until = seat.left_at or timezone.now(), None
    seat.save(update_fields=["left_at", "away_until"])
    touch(seat.campaign)
