from django.db import models


class ReadMark(models.Model):
    """How far a member has read in a scene. It only ever moves forward."""

    member = models.ForeignKey("Member", models.CASCADE, related_name="read_marks", db_index=False)
    scene = models.ForeignKey("Scene", models.CASCADE, related_name="read_marks")
    position = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "scene"], name="one_mark_per_scene")]

    def __str__(self) -> str:
        return f"{self.member} in {self.scene}"
