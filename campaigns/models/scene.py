import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone


class Scene(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="scenes")
    title = models.CharField(max_length=160)
    closed = models.BooleanField(default=False)
    limited = models.BooleanField(default=False)  # to the characters with a Presence
    state = models.JSONField(default=dict)
    last_position = models.PositiveIntegerField(default=0)  # counts whispers too, so it is never shown
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.id])


class Presence(models.Model):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="presences")
    character = models.ForeignKey("Character", models.CASCADE, related_name="presences")
    reads_from = models.PositiveIntegerField(default=0)  # the position of the first post that they may read

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "character"], name="present_once")]

    def __str__(self) -> str:
        return f"{self.character} in {self.scene}"
