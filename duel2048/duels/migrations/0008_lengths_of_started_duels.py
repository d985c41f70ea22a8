from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import F


def store_lengths(apps: Any, editor: Any) -> None:
    """Version 0.1.0 stored none. A duel that has started has it in its clock, and any other takes the setting."""
    database = editor.connection.alias
    duels = apps.get_model("duels", "Duel").objects.using(database)
    games = apps.get_model("games", "Game").objects.using(database).exclude(duel_id=None)
    for rows in (duels.filter(seconds=None), games.filter(seconds=None)):
        timed = rows.exclude(ends_at=None).annotate(length=F("ends_at") - F("starts_at"))
        for length in list(timed.values_list("length", flat=True).distinct()):
            timed.filter(length=length).update(seconds=round(length.total_seconds()))
        rows.update(seconds=settings.DUEL_SECONDS)


class Migration(migrations.Migration):
    dependencies = [("duels", "0007_arenas"), ("games", "0002_rules")]
    operations = [migrations.RunPython(store_lengths, migrations.RunPython.noop)]
