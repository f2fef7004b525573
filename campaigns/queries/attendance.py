"""Who is at the table, who is away and who has gone quiet."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from campaigns.models import Member, Role
from campaigns.models.loan import Loan
from campaigns.visibility import Reader, seated

QUIET_WITHOUT_PACE = timedelta(days=14)


@dataclass(frozen=True)
class Attendance:
    member: Member
    loans: list[Loan]
    played_at: datetime | None = None  # these two count secret play, so they are the GM's alone
    quiet: bool = False


def attendance(reader: Reader) -> list[Attendance]:
    campaign = reader.campaign
    standing = Loan.objects.filter(lender__campaign=campaign, character__owner=F("borrower"))
    loans = list(standing.select_related("character", "borrower__user"))
    patience = timedelta(hours=2 * campaign.pace) or QUIET_WITHOUT_PACE
    listed = []
    for member in seated(campaign).select_related("user").order_by("joined_at"):
        lent = [loan for loan in loans if loan.lender_id == member.id]
        expected = member.role == Role.PLAYER and not member.is_away and not campaign.paused_at
        last_sign = max(filter(None, [member.joined_at, member.played_at, member.back_at]))
        quiet = expected and last_sign < timezone.now() - patience
        listed.append(Attendance(member, lent, member.played_at, quiet) if reader.is_gm else Attendance(member, lent))
    return listed
