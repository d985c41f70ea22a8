from typing import Any

from django.conf import settings
from django.db import migrations


def keep_lengths(apps: Any, editor: Any) -> None:
    """A duel that has started has its length in its clock. The others would have had the present setting."""
    database = editor.connection.alias
    duels = apps.get_model("duels", "Duel").objects.using(database)
    games = apps.get_model("games", "Game").objects.using(database).exclude(duel_id=None)
    for rows in (duels, games):
        rows.filter(starts_at=None, seconds=None).update(seconds=settings.DUEL_SECONDS)


class Migration(migrations.Migration):
    # Apart from the new columns, so that no table is locked while this reads it.
    dependencies = [("duels", "0003_rules"), ("games", "0002_rules")]
    operations = [migrations.RunPython(keep_lengths, migrations.RunPython.noop)]
