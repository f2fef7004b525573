import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.core.system import AnySystem
from rules.registry import systems


class Campaign(models.Model):
    """Its row is the lock that every write to the campaign takes."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=120)
    blurb = models.TextField(blank=True)
    system = models.CharField(max_length=40)
    public = models.BooleanField(default=False)
    options = models.JSONField(default=dict)
    pools = models.JSONField(default=dict)
    epoch = models.CharField(max_length=64, blank=True)  # the hash of the ledger's latest key entry
    public_key = models.TextField(blank=True)  # the key in that entry
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.id])

    @property
    def rules(self) -> AnySystem:
        return systems()[self.system]
