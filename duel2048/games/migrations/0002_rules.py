from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        # Left to itself, Django would copy the whole table on SQLite, once for each change.
        migrations.RunSQL(
            sql=[
                "ALTER TABLE games_game ADD COLUMN size smallint DEFAULT 4 NOT NULL",
                "ALTER TABLE games_game ADD COLUMN goal integer DEFAULT 2048 NOT NULL",
                "ALTER TABLE games_game ADD COLUMN seconds integer NULL",
            ],
            reverse_sql=[f"ALTER TABLE games_game DROP COLUMN {column}" for column in ("size", "goal", "seconds")],
            state_operations=[
                migrations.AddField("game", "size", models.SmallIntegerField(db_default=4, default=4)),
                migrations.AddField("game", "goal", models.IntegerField(db_default=2048, default=2048)),
                migrations.AddField("game", "seconds", models.IntegerField(null=True)),
                migrations.AlterField("game", "board", models.BinaryField()),
            ],
        ),
    ]
