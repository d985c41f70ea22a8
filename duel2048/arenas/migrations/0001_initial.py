import uuid
from typing import Any

from django.conf import settings
from django.db import migrations, models

STATUSES = [("scheduled", "Scheduled"), ("running", "Running"), ("finished", "Finished"), ("cancelled", "Cancelled")]
MODELS: list[migrations.operations.base.Operation] = [
    migrations.CreateModel(
        name="Arena",
        fields=[
            ("size", models.SmallIntegerField(db_default=4, default=4)),
            ("goal", models.IntegerField(db_default=2048, default=2048)),
            ("seconds", models.IntegerField(null=True)),
            ("mode", models.CharField(blank=True, db_default="classic", default="classic", max_length=16)),
            ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
            ("name", models.TextField()),
            ("listed", models.BooleanField()),
            ("bots", models.BooleanField()),
            ("status", models.CharField(choices=STATUSES, max_length=9)),
            ("version", models.IntegerField(default=1)),
            ("created_at", models.DateTimeField()),
            ("starts_at", models.DateTimeField()),
            ("ends_at", models.DateTimeField()),
            ("last_round_at", models.DateTimeField(null=True)),
            ("host", models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="arenas_hosted")),
        ],
        options={
            "indexes": [
                models.Index(fields=["created_at"], name="arenas_by_age"),
                models.Index(fields=["status", "starts_at"], name="arenas_by_status"),
            ],
        },
    ),
    migrations.CreateModel(
        name="Standing",
        fields=[
            ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("nickname", models.CharField(blank=True, max_length=30)),
            ("entered_at", models.DateTimeField()),
            ("number", models.IntegerField()),
            ("removed", models.BooleanField(default=False)),
            ("shown", models.BooleanField(default=True)),
            ("last_opponent_id", models.UUIDField(null=True)),
            ("points", models.IntegerField(default=0)),
            ("score", models.BigIntegerField(default=0)),
            ("wins", models.IntegerField(default=0)),
            ("draws", models.IntegerField(default=0)),
            ("losses", models.IntegerField(default=0)),
            ("wins_in_a_row", models.IntegerField(default=0)),
            ("merit", models.BigIntegerField()),
            ("arena", models.ForeignKey("arenas.arena", models.CASCADE, db_index=False, related_name="standings")),
            (
                "user",
                models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, related_name="standings"),
            ),
        ],
        options={
            "indexes": [models.Index(fields=["arena", "merit", "shown"], name="standings_by_merit")],
            "constraints": [models.UniqueConstraint(fields=("user", "arena"), name="one_standing_each")],
        },
    ),
]


def move_content_types(apps: Any, editor: Any) -> None:
    """Their permissions go with them."""
    types = apps.get_model("contenttypes", "ContentType").objects.using(editor.connection.alias)
    types.filter(app_label="duels", model__in=["arena", "standing"]).update(app_label="arenas")


class Migration(migrations.Migration):
    """The tables are those that `duels` has just handed over."""

    dependencies = [
        ("duels", "0009_kinds"),
        ("contenttypes", "0002_remove_content_type_name"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=MODELS),
        migrations.RunPython(move_content_types, migrations.RunPython.noop),
    ]
