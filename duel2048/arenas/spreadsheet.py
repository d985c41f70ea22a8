"""An arena's standings as CSV."""

import io
from collections.abc import Iterable

from duel2048.arenas.shapes import StandingShape
from duel2048.common.spreadsheets import write_csv

COLUMNS = ("rank", "username", "nickname", "points", "score", "wins", "draws", "losses")


def as_csv(rows: Iterable[StandingShape]) -> str:
    text = io.StringIO()
    cells = ((r.rank, r.user.username, r.nickname, r.points, r.score, r.wins, r.draws, r.losses) for r in rows)
    write_csv(text, COLUMNS, cells)
    return text.getvalue()
