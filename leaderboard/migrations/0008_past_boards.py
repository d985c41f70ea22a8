"""Days and weeks gone by used to be deleted, and there were no months. The results that they came from were all kept."""

from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef

BOARDS = ["score", "score-no-undo", "fewest-moves", "duel-score"]
FIRST_DATED_NUMBER = 10_000_000
AT_ONCE = 2000
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
COUNT_ROWS = f"""
    INSERT INTO leaderboard_shift (ladder, key, change)
    SELECT ladder, key, 1 FROM leaderboard_entry WHERE ladder >= {FIRST_DATED_NUMBER}
"""


def _rows(apps: Apps, schema_editor: BaseDatabaseSchemaEditor, name: str) -> Any:
    return apps.get_model("leaderboard", name).objects.using(schema_editor.connection.alias)


def rebuild_dated_boards(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for name in ("Entry", "Shift", "RankBlock"):
        _rows(apps, schema_editor, name).filter(ladder__gte=FIRST_DATED_NUMBER).delete()
    entries, made = _rows(apps, schema_editor, "Entry"), []
    # Whoever is banned, or otherwise off the boards, has no row for all time either.
    ranked = Exists(entries.filter(player=OuterRef("player"), ladder__range=(0, FIRST_DATED_NUMBER - 1)))
    results = _rows(apps, schema_editor, "Result").filter(ranked, board__in=BOARDS, game__exclusions=None)
    columns = "player_id", "player__bot", "board", "variant", "value", "game_id", "achieved_at", "day", "undos"
    rows = results.order_by("player_id", "id").values_list(*columns, named=True).iterator(AT_ONCE)
    for _, of_player in groupby(rows, lambda row: row.player_id):
        best: dict[int, tuple[bytes, Any]] = {}
        for row in of_player:
            key = _key(row)
            for ladder in _ladders(row):
                if ladder not in best or key < best[ladder][0]:
                    best[ladder] = key, row
        for ladder, (key, row) in best.items():
            copied = {name: getattr(row, name) for name in ("player_id", "value", "game_id", "achieved_at", "undos")}
            made.append(entries.model(ladder=ladder, key=key, **copied))
        if len(made) >= AT_ONCE:
            entries.bulk_create(made, AT_ONCE)
            made = []
    entries.bulk_create(made, AT_ONCE)
    schema_editor.execute(COUNT_ROWS)


def _key(row: Any) -> bytes:
    worse: int = row.value if row.board == "fewest-moves" else -row.value
    microseconds: int = (row.achieved_at - EPOCH) // timedelta(microseconds=1)
    return (worse + 2**31).to_bytes(4) + microseconds.to_bytes(8) + bytes(row.player_id.bytes)


def _ladders(row: Any) -> list[int]:
    day: date = row.day
    first_days = {1: day - timedelta(day.weekday()), 2: day, 3: day.replace(day=1)}
    board = row.variant * 10_000 + BOARDS.index(row.board) * 10 + row.player__bot
    return [
        ((first.year * 10_000 + first.month * 100 + first.day) * 10 + period) * 1_000_000 + board
        for period, first in first_days.items()
    ]


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0007_days_and_undos")]

    operations = [
        migrations.AlterField("result", "day", models.DateField()),
        migrations.RunPython(rebuild_dated_boards, migrations.RunPython.noop),
    ]
