"""An arena's standings as CSV."""

import csv
import io
from collections.abc import Iterable

from duel2048.arenas.shapes import StandingShape

COLUMNS = ("rank", "username", "nickname", "points", "score", "wins", "draws", "losses")


def as_csv(rows: Iterable[StandingShape]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for row in rows:
        names = (_as_text(row.user.username), _as_text(row.nickname))
        writer.writerow((row.rank, *names, row.points, row.score, row.wins, row.draws, row.losses))
    return text.getvalue()


def _as_text(name: str | None) -> str:
    """Of the characters that start a formula in a spreadsheet, a name can hold only the hyphen."""
    return f"'{name}" if name and name.startswith("-") else name or ""
