"""The operator's answer to a database that has gone back in time."""

from django.db import transaction

from campaigns.commands.ledger import start_epoch
from campaigns.commands.locking import touch
from campaigns.models import Campaign


def start_epochs() -> int:
    """Locks one campaign at a time, so the site can stay up. Gives the number of campaigns."""
    started = 0
    for id in list(Campaign.objects.values_list("id", flat=True)):
        with transaction.atomic():
            if campaign := Campaign.objects.select_for_update().filter(id=id).first():
                start_epoch(campaign)
                touch(campaign)
                started += 1
    return started
