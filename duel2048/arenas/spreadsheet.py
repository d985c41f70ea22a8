"""An arena's standings as CSV."""

import io
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from duel2048.arenas.models import Arena
from duel2048.arenas.shapes import StandingShape
from duel2048.common.spreadsheets import write_csv

COLUMNS = ("rank", "username", "nickname", "points", "score", "wins", "draws", "losses", "walkovers", "name")


def standings(arena: Arena, rows: Iterable[StandingShape]) -> HttpResponse:
    cells = (
        (r.rank, r.user.username, r.nickname, r.points, r.score, r.wins, r.draws, r.losses, r.walkovers, _name(r))
        for r in rows
    )
    return download(arena, "standings", COLUMNS, cells)


def download(arena: Arena, subject: str, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> HttpResponse:
    """Without the byte order mark, Excel reads the file in the computer's own code page."""
    text = io.StringIO()
    write_csv(text, columns, rows)
    name = f"{slugify(arena.name, allow_unicode=True) or 'arena'}-{subject}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text.getvalue().encode("utf-8-sig"), "text/csv; charset=utf-8", headers=headers)


def _name(row: StandingShape) -> str | None:
    return row.nickname or row.user.username
