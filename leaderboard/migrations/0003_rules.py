import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0002_analyze_entries_often"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="variant",
            field=models.SmallIntegerField(db_default=0),
        ),
        migrations.AlterField(
            model_name="result",
            name="board",
            field=models.CharField(
                choices=[
                    ("score", "Score"),
                    ("score-no-undo", "Score without undo"),
                    ("fewest-moves", "Fewest moves to win"),
                    ("duel-score", "Duel score"),
                    ("rating", "Rating"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="SizeStats",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("size", models.SmallIntegerField()),
                ("games", models.IntegerField()),
                ("wins", models.IntegerField()),
                ("best_score", models.IntegerField()),
                ("best_tile", models.IntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="size_stats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player", "size"), name="one_stats_per_size")],
            },
        ),
    ]
