import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_tiles_ahead"),
        ("moderation", "0005_cases"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="act",
            options={
                "default_permissions": ["view"],
                "permissions": [
                    ("hide_games", "Can hide and restore games"),
                    ("ban_players", "Can ban and unban players"),
                    ("rename_players", "Can rename players"),
                    ("mark_bots", "Can mark accounts as bots or humans"),
                    ("void_duels", "Can void and reinstate duels"),
                    ("refund_rating", "Can give back rating lost to a player"),
                    ("close_cases", "Can close and reopen cases"),
                    ("warn_players", "Can warn players"),
                    ("release_players", "Can release players whom a flag holds"),
                    ("appoint_moderators", "Can appoint and dismiss moderators"),
                    ("rename_arenas", "Can rename arenas"),
                    ("unlist_arenas", "Can unlist arenas and list them again"),
                    ("cancel_arenas", "Can cancel arenas and bring them back"),
                ],
                "verbose_name": "log entry",
                "verbose_name_plural": "log",
            },
        ),
        migrations.AlterModelOptions(
            name="case",
            options={"default_permissions": ["view"]},
        ),
        migrations.AddField(
            model_name="act",
            name="message",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="case",
            name="earlier_game",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.game"
            ),
        ),
        migrations.AddField(
            model_name="case",
            name="holding",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="case",
            name="released",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="act",
            name="kind",
            field=models.CharField(
                choices=[
                    ("hide", "Hid a game"),
                    ("restore", "Restored a game"),
                    ("ban", "Banned"),
                    ("unban", "Lifted a ban"),
                    ("warn", "Warned"),
                    ("withdraw", "Withdrew a warning"),
                    ("rename", "Renamed"),
                    ("mark_bot", "Marked as a bot"),
                    ("mark_human", "Marked as a human"),
                    ("void", "Voided a duel"),
                    ("reinstate", "Reinstated a duel"),
                    ("refund", "Refunded opponents"),
                    ("reclaim", "Took back a refund"),
                    ("close", "Closed a case"),
                    ("reopen", "Reopened a case"),
                    ("release", "Released from a hold"),
                    ("hold", "Held again"),
                    ("appoint", "Made a moderator"),
                    ("dismiss", "Dismissed a moderator"),
                    ("rename_arena", "Renamed an arena"),
                    ("unlist", "Unlisted an arena"),
                    ("relist", "Listed an arena again"),
                    ("cancel", "Cancelled an arena"),
                    ("uncancel", "Brought back an arena"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="case",
            name="game",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="cases", to="games.game"
            ),
        ),
        migrations.AlterField(
            model_name="case",
            name="kind",
            field=models.CharField(
                choices=[
                    ("report", "Reported by a player"),
                    ("appeal", "Appeal"),
                    ("pace", "Flagged: too fast for a hand"),
                    ("regularity", "Flagged: too regular for a hand"),
                    ("trading", "Flagged: traded wins"),
                    ("engine", "Flagged: plays like a program"),
                    ("luck", "Flagged: too lucky"),
                    ("copied", "Flagged: copied another game"),
                    ("farming", "Flagged: farmed wins"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="case",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="cases", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=20)),
                ("message", models.TextField()),
                ("created_at", models.DateTimeField()),
                ("appealable", models.BooleanField()),
                (
                    "act",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="moderation.act",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.game"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.AddField(
            model_name="case",
            name="notice",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="appeal", to="moderation.notice"
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(fields=["player", "created_at", "id"], name="notices_of_player"),
        ),
    ]
