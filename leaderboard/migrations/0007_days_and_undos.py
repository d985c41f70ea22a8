"""Apart from the next, since Postgres alters no table whose rows still wait for a check of their keys."""

from datetime import UTC
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef, Subquery
from django.db.models.functions import Coalesce, TruncDate


def _rows(apps: Apps, schema_editor: BaseDatabaseSchemaEditor, name: str, app: str = "leaderboard") -> Any:
    return apps.get_model(app, name).objects.using(schema_editor.connection.alias)


def fill_days_and_undos(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    results, entries = (_rows(apps, schema_editor, name) for name in ("Result", "Entry"))
    games = _rows(apps, schema_editor, "Game", "games")
    results.update(day=TruncDate("achieved_at", tzinfo=UTC))

    # A game's count of undos at its win was not kept, unless it was none.
    same_moment = results.filter(game=OuterRef("game_id"), achieved_at=OuterRef("achieved_at"), value=OuterRef("value"))
    with_undos = results.filter(~Exists(same_moment.filter(board="score-no-undo")), board="score", game__undos__gt=0)
    with_undos.update(undos=Subquery(games.filter(id=OuterRef("game_id")).values("undos")))
    on_score = entries.filter(ladder__in=[variant * 10_000 + bots for variant in range(6) for bots in (0, 1)])
    on_score.update(undos=Coalesce(Subquery(same_moment.filter(board="score").values("undos")[:1]), 0))


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0006_counted_rating_changes")]

    operations = [
        migrations.AddField("result", "day", models.DateField(null=True)),
        migrations.AddField("result", "undos", models.IntegerField(db_default=0)),
        migrations.AddField("entry", "undos", models.IntegerField(db_default=0)),
        migrations.RunPython(fill_days_and_undos, migrations.RunPython.noop),
    ]
