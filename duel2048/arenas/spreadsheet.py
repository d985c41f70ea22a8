"""An arena's tables as CSV."""

import io
from collections.abc import Iterable, Iterator

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from duel2048.arenas import reading
from duel2048.arenas.models import Arena
from duel2048.arenas.shapes import show_standing
from duel2048.common import clock
from duel2048.common.limits import LIMITS, reuse
from duel2048.common.spreadsheets import write_csv

COLUMNS = ("rank", "username", "nickname", "points", "score", "wins", "draws", "losses", "walkovers", "name")
IN_ROUNDS = ("byes", "tiebreak")


def standings(arena: Arena) -> HttpResponse:
    return download(arena, "standings", COLUMNS + IN_ROUNDS if arena.in_rounds else COLUMNS, _standing_rows(arena))


def _standing_rows(arena: Arena) -> Iterator[tuple[object, ...]]:
    for row in map(show_standing, reading.best(arena, LIMITS.players_per_arena, clock.now())):
        names, duels = (row.user.username, row.nickname), (row.wins, row.draws, row.losses, row.walkovers)
        in_rounds = (row.byes, row.tiebreak) if arena.in_rounds else ()
        yield row.rank, *names, row.points, row.score, *duels, row.nickname or row.user.username, *in_rounds


def download(arena: Arena, subject: str, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> HttpResponse:
    """`rows` is not read if another request has just made the same file."""

    def write() -> bytes:
        text = io.StringIO()
        write_csv(text, columns, rows)
        return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it in the computer's own code page

    content = reuse.once_for_all_waiting((subject, arena.id), write)
    headers = attached(arena, f"{subject}.csv")
    return HttpResponse(content, "text/csv; charset=utf-8", headers=headers)


def attached(arena: Arena, ending: str) -> dict[str, str | None]:
    """The headers of a file that is named after the arena."""
    name = f"{slugify(arena.name, allow_unicode=True) or 'arena'}-{ending}"
    return {"Content-Disposition": content_disposition_header(True, name)}
