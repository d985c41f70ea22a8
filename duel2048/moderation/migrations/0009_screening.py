import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_ends_of_days"),
        ("moderation", "0008_nicknames"),
    ]

    operations = [
        migrations.CreateModel(
            name="ScreenedGame",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("at", models.DateTimeField(db_index=True)),
                ("luck", models.JSONField()),
                ("line", models.UUIDField(null=True)),
                ("line_at", models.DateTimeField(null=True)),
            ],
            options={
                "default_permissions": [],
                "indexes": [
                    models.Index(condition=models.Q(("line__isnull", False)), fields=["line"], name="games_by_line")
                ],
            },
        ),
    ]
