from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max, Q

# A variant's digit moves two places up, and those of the period and the day three.
WIDEN = """
    UPDATE leaderboard_{table} SET ladder = (CASE WHEN ladder < 0 THEN -1 ELSE 1 END)
        * (ABS(ladder) / 1000 * 1000000 + ABS(ladder) % 1000 / 100 * 10000 + ABS(ladder) % 100)
"""
NARROW = """
    UPDATE leaderboard_{table} SET ladder = (CASE WHEN ladder < 0 THEN -1 ELSE 1 END)
        * (ABS(ladder) / 1000000 * 1000 + ABS(ladder) % 1000000 / 10000 * 100 + ABS(ladder) % 100)
"""
TABLES = ("entry", "rankblock", "shift", "rankdrop")


def delete_ratings_of_the_deleted(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    changes = apps.get_model("leaderboard", "RatingChange").objects.using(schema_editor.connection.alias)
    changes.filter(player__deleted=True).delete()


def take_hidden_games_out_of_statistics(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(app: str, name: str) -> Any:
        return apps.get_model(app, name).objects.using(schema_editor.connection.alias)

    solo = rows("games", "Game").filter(duel_id=None, daily=None, moves__gt=0)
    for player_id, size in list(solo.filter(exclusions__isnull=False).values_list("player_id", "size").distinct()):
        counted = solo.filter(Q(won=True) | Q(finished_at__isnull=False), player=player_id, size=size, exclusions=None)
        tiles = [max(game.goal * game.won, 1 << max(bytes(game.board)) if game.finished_at else 0) for game in counted]
        offered = rows("leaderboard", "Result").filter(board="score", game__in=counted)
        totals = {
            "games": len(tiles),
            "wins": counted.filter(won=True).count(),
            "best_score": offered.aggregate(best=Max("value", default=0))["best"],
            "best_tile": max(tiles, default=0),
        }
        if size == 4:
            rows("leaderboard", "Stats").filter(player=player_id).update(**totals)
        else:
            of_size = rows("leaderboard", "SizeStats").filter(player=player_id, size=size)
            of_size.update(**totals)
            of_size.filter(games=0).delete()


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0004_daily"), ("games", "0003_daily")]

    operations = [
        migrations.RenameModel("Block", "RankBlock"),
        migrations.RenameModel("Fall", "RankDrop"),
        migrations.RunSQL(
            [WIDEN.format(table=table) for table in TABLES], [NARROW.format(table=table) for table in TABLES]
        ),
        migrations.RunPython(delete_ratings_of_the_deleted, migrations.RunPython.noop),
        migrations.RunPython(take_hidden_games_out_of_statistics, migrations.RunPython.noop),
    ]
