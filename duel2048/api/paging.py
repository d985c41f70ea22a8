"""Lists, paged by cursor: rows that arrive meanwhile neither repeat nor hide any other."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Generic, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request

from duel2048.api.resource import Resource
from duel2048.common import cursors
from duel2048.common.about import about

_Row = TypeVar("_Row", bound=Model)
_Shape = TypeVar("_Shape")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class Page(Struct, Generic[_Shape]):
    """One page of a list."""

    results: Annotated[list[_Shape], about("This page's rows.")]
    next: Annotated[str | None, about("The next page's URL, or null if this is the last.")]


class PageQuery(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, max_value=100, default=50, help_text="Rows in a page.")
    cursor = serializers.CharField(max_length=200, required=False, help_text="Comes with the `next` link.")


def newest_first(
    view: Resource,
    rows: QuerySet[_Row],
    show: Callable[[Sequence[_Row]], list[_Shape]],
    key: str = "id",
) -> Page[_Shape]:
    """The page that the view's `PageQuery` asks for. Rows have a `created_at`, and a UUID in `key` for ties."""
    if "cursor" in view.query:
        created_at, last = _read_cursor(view.query["cursor"])
        rows = rows.filter(created_at__lte=created_at).exclude(created_at=created_at, **{f"{key}__gte": last})
    return _page(view, rows.order_by("-created_at", f"-{key}"), show, key)


def oldest_first(view: Resource, rows: QuerySet[_Row], show: Callable[[Sequence[_Row]], list[_Shape]]) -> Page[_Shape]:
    if "cursor" in view.query:
        created_at, last = _read_cursor(view.query["cursor"])
        rows = rows.filter(created_at__gte=created_at).exclude(created_at=created_at, id__lte=last)
    return _page(view, rows.order_by("created_at", "id"), show, "id")


def _page(
    view: Resource, rows: QuerySet[_Row], show: Callable[[Sequence[_Row]], list[_Shape]], key: str
) -> Page[_Shape]:
    limit = view.query["limit"]
    found: list[Any] = list(rows[: limit + 1])
    if len(found) <= limit:
        return Page(show(found), None)
    end = found[limit - 1]
    cursor = cursors.write((end.created_at - _EPOCH) // _MICROSECOND, getattr(end, key))
    return Page(show(found[:limit]), next_link(view.request, cursor))


def next_link(request: Request, cursor: str, without: Sequence[str] = ()) -> str:
    query = request.query_params.copy()
    query["cursor"] = cursor
    for name in without:
        query.pop(name, None)
    return request.build_absolute_uri(f"?{query.urlencode()}")


def _read_cursor(cursor: str) -> tuple[datetime, UUID]:
    microseconds, key = cursors.read(cursor, int, UUID)
    try:
        return _EPOCH + microseconds * _MICROSECOND, key
    except OverflowError:
        raise cursors.not_a_cursor() from None
