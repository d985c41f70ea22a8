from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("duels", "0011_lateness")]

    operations = [
        # Duels from before the upgrade count as screened, or a large server would be at them for days.
        migrations.AddField("duel", "screened", models.BooleanField(db_default=True, default=True)),
        migrations.AlterField("duel", "screened", models.BooleanField(db_default=False, default=False)),
        migrations.AddIndex(
            "duel",
            models.Index(
                condition=models.Q(("screened", False), ("status", "finished")),
                fields=["finished_at"],
                name="duels_to_screen",
            ),
        ),
    ]
