"""A whole board as a CSV file."""

import csv
import io
import tempfile

from django.http import FileResponse

from duel2048.common.clock import stamp
from leaderboard.ladders import Ladder
from leaderboard.models import Entry

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def as_csv(ladder: Ladder, origin: str) -> FileResponse:
    """One query, so the ranks are of one moment; through a file, so a slow download holds no connection."""
    rows = Entry.objects.filter(ladder=ladder.number).order_by("key")
    columns = rows.values_list("player__username", "value", "achieved_at", "game_id")
    text = io.TextIOWrapper(tempfile.TemporaryFile(), "utf-8", newline="")  # noqa: SIM115 (the response closes it)
    writer = csv.writer(text)
    writer.writerow(["rank", "username", "value", "achieved_at", "replay"])
    for rank, (username, value, achieved_at, game) in enumerate(columns.iterator(5000), 1):
        replay = f"{origin}/g/{game}" if game else ""
        writer.writerow([rank, as_text(username or ""), value, stamp(achieved_at), replay])
    file = text.detach()
    file.seek(0)
    variant = ladder.variant and ladder.variant_name
    parts = (ladder.board, variant, ladder.period, ladder.first_day, "bots" if ladder.bots else "humans")
    name = "-".join(str(part) for part in parts if part)
    return FileResponse(file, as_attachment=True, filename=f"{name}.csv", content_type="text/csv; charset=utf-8")
