from datetime import UTC, datetime, time, timedelta

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def end_days_in_utc(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    seeds = apps.get_model("games", "DailySeed").objects.using(schema_editor.connection.alias)
    for day in list(seeds.values_list("day", flat=True)):
        seeds.filter(day=day).update(ends_at=datetime.combine(day + timedelta(1), time(), UTC))


class Migration(migrations.Migration):
    dependencies = [("games", "0005_tiles_ahead")]

    operations = [
        migrations.AddField("dailyseed", "ends_at", models.DateTimeField(null=True)),
        migrations.RunPython(end_days_in_utc, migrations.RunPython.noop),
        migrations.AlterField("dailyseed", "ends_at", models.DateTimeField()),
        migrations.RemoveIndex("game", "secret_daily_games"),
        migrations.AddIndex(
            "game",
            models.Index(
                fields=["ends_at"], condition=models.Q(daily__isnull=False, revealed=False), name="secret_daily_games"
            ),
        ),
    ]
