"""Lists, oldest first. A cursor is the id of the last thing seen, so it tells nothing of what is hidden in between."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import Http404
from pydantic import Field
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from campaigns.api.records import Record
from campaigns.visibility import one
from rules.core.documents import Input
from rules.core.phrases import _
from rules.core.refusal import Refusal

M = TypeVar("M", bound=Model)
R = TypeVar("R", bound=Record)


class Paging(Input):
    cursor: str | None = Field(None, description="The `id` of the item to go on from. `next` has it filled in.")
    limit: int = Field(50, ge=1, le=200, description="How many a page holds.")


class Page(Record, Generic[R]):
    results: list[R]
    next: str | None = Field(None, description="The address of the next page.")

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__.removesuffix('Record')}Page"


def paged(
    request: Request,
    query: Paging,
    rows: QuerySet[M],
    show: Callable[[list[M]], Iterable[R]],
    *,
    by: str = "created_at",
    id: str = "pk",
    ever: QuerySet[M] | None = None,
) -> Page[R]:
    """`ever` is for a list that things leave: it has all that a cursor may name."""
    if query.cursor:
        try:
            last = one(rows if ever is None else ever, query.cursor, field=id)
        except Http404:
            raise Refusal("bad_cursor", _("That cursor names nothing in this list."), field="cursor") from None
        place = getattr(last, by)
        rows = rows.filter(Q(**{f"{by}__gt": place}) | Q(pk__gt=last.pk), **{f"{by}__gte": place})
    found = list(rows.order_by(*dict.fromkeys([by, "pk"]))[: query.limit + 1])
    shown, following = found[: query.limit], None
    if len(found) > query.limit:
        following = replace_query_param(request.build_absolute_uri(), "cursor", str(getattr(shown[-1], id)))
    return Page[Any](results=list(show(shown)), next=following)
