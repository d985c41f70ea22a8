"""Reading any number of rows, and writing them as one JSON document, in bounded memory."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

import msgspec
from django.db.models import Model, Q, QuerySet

from duel2048.common.errors import DATABASE_DOWN, unavailable

ROWS_PER_READ = 200
PIECE_BYTES = 65_536

_Row = TypeVar("_Row", bound=Model)


def pages(rows: QuerySet[_Row], by: str) -> Iterator[list[_Row]]:
    """In the order of a column. Each page is a query of its own, so a slow reader holds no cursor or snapshot."""
    rows = rest = rows.order_by(by, "pk")
    while page := list(rest[:ROWS_PER_READ]):
        yield page
        last = getattr(page[-1], by)
        rest = rows.filter(Q(**{f"{by}__gt": last}) | Q(pk__gt=page[-1].pk), **{f"{by}__gte": last})


def each(rows: QuerySet[_Row], by: str) -> Iterator[_Row]:
    for page in pages(rows, by):
        yield from page


def as_json(fields: Mapping[str, object]) -> Iterator[bytes]:
    """One object, in pieces. A field that is an iterator becomes a list, as it is read."""
    piece = bytearray(b"{")
    try:
        for position, (name, value) in enumerate(fields.items()):
            piece += b"," * (position > 0) + msgspec.json.encode(name) + b":"
            if not isinstance(value, Iterator):
                piece += msgspec.json.encode(value)
                continue
            piece += b"["
            for number, item in enumerate(value):
                piece += b"," * (number > 0) + msgspec.json.encode(item)
                if len(piece) >= PIECE_BYTES:
                    yield bytes(piece)
                    piece.clear()
            piece += b"]"
    except DATABASE_DOWN as error:  # the view has returned, so no handler of its own sees this
        raise unavailable() from error
    yield bytes(piece + b"}")
