from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0007_names_and_earlier_notices"),
    ]

    operations = [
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
                    ("rename_nickname", "Changed a nickname"),
                    ("unlist", "Unlisted an arena"),
                    ("relist", "Listed an arena again"),
                    ("cancel", "Cancelled an arena"),
                    ("uncancel", "Brought back an arena"),
                ],
                max_length=20,
            ),
        ),
    ]
