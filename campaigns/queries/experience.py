from django.db.models import QuerySet, Sum

from campaigns.models import Character, Experience
from campaigns.visibility import Reader


def unspent(character: Character) -> int:
    counted = character.experience.filter(status__in=[Experience.Status.AWARDED, Experience.Status.APPROVED])
    return counted.aggregate(total=Sum("points"))["total"] or 0


def purchases_to_judge(reader: Reader) -> QuerySet[Experience]:
    waiting = Experience.objects.filter(character__campaign=reader.campaign, status=Experience.Status.REQUESTED)
    return waiting.select_related("character").order_by("at") if reader.is_gm else waiting.none()
