from collections.abc import Sequence

from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.queries.stretches import BY_TIME, Stretch, stretch_of
from campaigns.visibility import M, one


def asked_stretch(
    request: HttpRequest, rows: QuerySet[M], ever: QuerySet[M], by: Sequence[str] = BY_TIME
) -> Stretch[M]:
    """The newest first, unless the address says otherwise. `ever` has all that its cursor may name."""
    after = one(ever, request.GET["after"]) if request.GET.get("after") else None
    return stretch_of(rows, after, by=by, backwards=request.GET.get("order") != "oldest")
