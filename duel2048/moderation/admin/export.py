"""A whole board as a CSV file."""

import io
import tempfile

from django.http import FileResponse

from duel2048.common.clock import stamp
from duel2048.common.spreadsheets import write_csv
from leaderboard.ladders import Ladder
from leaderboard.models import Entry


def as_csv(ladder: Ladder, origin: str) -> FileResponse:
    """One query, so the ranks are of one moment; through a file, so a slow download holds no connection."""
    rows = Entry.objects.filter(ladder=ladder.number).order_by("key")
    columns = rows.values_list("player__username", "value", "achieved_at", "game_id")
    text = io.TextIOWrapper(tempfile.TemporaryFile(), "utf-8", newline="")  # noqa: SIM115 (the response closes it)
    cells = (
        (rank, username, value, stamp(achieved_at), game and f"{origin}/g/{game}")
        for rank, (username, value, achieved_at, game) in enumerate(columns.iterator(5000), 1)
    )
    write_csv(text, ("rank", "username", "value", "achieved_at", "replay"), cells)
    file = text.detach()
    file.seek(0)
    variant = ladder.variant and ladder.variant_name
    parts = (ladder.board, variant, ladder.period, ladder.first_day, "bots" if ladder.bots else "humans")
    name = "-".join(str(part) for part in parts if part)
    return FileResponse(file, as_attachment=True, filename=f"{name}.csv", content_type="text/csv; charset=utf-8")
