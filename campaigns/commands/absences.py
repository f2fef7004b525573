from datetime import time
from typing import Annotated

from django.utils import timezone

from campaigns.commands.dates import moment_ahead
from campaigns.commands.locking import at_table, touch
from campaigns.commands.notifying import gms_of, notify
from campaigns.models import Character, Member, Role, Wait
from campaigns.models.loan import Loan
from campaigns.models.reply import Reply
from campaigns.visibility import seated
from rules.core.asking import Ask
from rules.core.documents import Input, Label
from rules.core.phrases import Mention, _
from rules.core.refusal import Refusal


class Absence(Input):
    until: Annotated[Label, Ask(_("Back on"))]
    lend_to: Annotated[
        str | None,
        Ask(
            _("Lend your characters to"),
            blank=_("Nobody: the GM decides for them"),
            help=_("Until you are back, they play them and read their whispers in your place."),
        ),
    ] = None


def go_away(*, member: Member | None, absence: Absence) -> Member:
    with at_table(member) as (reader, member):
        until = moment_ahead(absence.until, field="until", at=time.min)
        borrower = {str(other.id): other for other in borrowers_for(member)}.get(absence.lend_to or "")
        if absence.lend_to and borrower is None:
            raise Refusal("unknown_member", _("Choose somebody who plays in this campaign."), field="lend_to")
        _take_back(member)
        _give_back(member)
        member.away_until = until
        member.save(update_fields=["away_until"])
        if borrower:
            _lend(member, borrower)
        gms = [user for user in gms_of(reader.campaign) if user != member.user]
        day = timezone.localdate(until).isoformat()
        notify(gms, _("{name} is away until {day}", name=str(member), day=day), campaign=reader.campaign)
        touch(reader.campaign)
        return member


def come_back(*, member: Member | None) -> Member:
    with at_table(member, watching=True) as (_reader, member):
        if member.away_until:
            end_absence(member)
        return member


def borrowers_for(member: Member) -> list[Member]:
    others = seated(member.campaign).exclude(id=member.id).exclude(role=Role.SPECTATOR)
    return [other for other in others.select_related("user").order_by("joined_at") if not other.is_away]


def end_absence(member: Member) -> None:
    """The caller holds the campaign's lock. What went to the GM only because they were away is theirs again."""
    _take_back(member)
    member.away_until, member.back_at = None, timezone.now()
    member.save(update_fields=["away_until", "back_at"])
    _hand_back_deadlines(member)
    touch(member.campaign)


def release_characters(member: Member) -> None:
    """For somebody who stops playing: what they borrowed goes back, and their own go to the GM."""
    _give_back(member)
    _take_back(member)
    member.characters.update(owner=None)


def _lend(lender: Member, borrower: Member) -> None:
    characters = list(lender.characters.filter(retired=False))
    for character in characters:
        Loan.objects.update_or_create(character=character, defaults={"lender": lender, "borrower": borrower})
        character.owner = borrower
        character.save(update_fields=["owner"])
    if characters:
        _hand_back_deadlines(borrower)
        names = [Mention(str(character.id)) for character in characters]
        words = _("{name} is away, and lends you {characters}", name=str(lender), characters=names)
        notify([borrower.user], words, campaign=lender.campaign)


def _hand_back_deadlines(player: Member) -> None:
    for model in (Wait, Reply):
        model.objects.filter(character__owner=player).exclude(due_at__lte=timezone.now()).update(with_gm=False)


def _take_back(lender: Member) -> None:
    for loan in lender.loans.all():
        _end_loan(loan)


def _give_back(borrower: Member) -> None:
    for loan in borrower.borrowings.all():
        _end_loan(loan)


def _end_loan(loan: Loan) -> None:
    """If the GM has given the character to somebody else meanwhile, that stands."""
    Character.objects.filter(id=loan.character_id, owner=loan.borrower_id).update(owner=loan.lender_id)
    loan.delete()
