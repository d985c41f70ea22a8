from typing import Any

from django.db import migrations


def analyze_often(apps: Any, editor: Any) -> None:
    """Each day starts new ladders. Until Postgres has sampled one, it may plan to sort the whole of it."""
    if editor.connection.vendor == "postgresql":
        editor.execute("ALTER TABLE leaderboard_entry SET (autovacuum_analyze_scale_factor = 0.002)")


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0001_initial")]
    operations = [migrations.RunPython(analyze_often, migrations.RunPython.noop)]
