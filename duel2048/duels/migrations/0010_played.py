from typing import Any

from django.db import migrations, models
from django.db.models import Exists, OuterRef, Q


def judge_ended_duels(apps: Any, editor: Any) -> None:
    """They keep their ratings and points, and only those who aborted one have failed in their part."""
    database = editor.connection.alias
    duels = apps.get_model("duels", "Duel").objects.using(database)
    seats = apps.get_model("duels", "Seat").objects.using(database)
    short = Exists(seats.filter(duel=OuterRef("id"), game__moves__lt=10))
    duels.exclude(finished_at=None).update(played=Q(reason="tile") | ~short)
    seats.filter(aborted=True).update(part="failed")


class Migration(migrations.Migration):
    dependencies = [("duels", "0009_kinds")]

    operations = [
        migrations.AddField(model_name="duel", name="played", field=models.BooleanField(null=True)),
        migrations.AddField(
            model_name="seat",
            name="part",
            field=models.CharField(
                choices=[("done", "Done"), ("failed", "Failed"), ("neither", "Neither")],
                db_default="neither",
                default="neither",
                max_length=8,
            ),
        ),
        migrations.RunPython(judge_ended_duels, migrations.RunPython.noop),
    ]
