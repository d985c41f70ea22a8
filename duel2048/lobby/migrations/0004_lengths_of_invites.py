from typing import Any

from django.conf import settings
from django.db import migrations


def keep_lengths(apps: Any, editor: Any) -> None:
    invites = apps.get_model("lobby", "Invite").objects.using(editor.connection.alias)
    invites.filter(seconds=None).update(seconds=settings.DUEL_SECONDS)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0003_rules")]
    operations = [migrations.RunPython(keep_lengths, migrations.RunPython.noop)]
