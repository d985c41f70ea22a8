from importlib import import_module

from django.db import migrations

earlier = import_module("duel2048.lobby.migrations.0004_lengths_of_invites")


class Migration(migrations.Migration):
    # A server of version 0.1.0 may have made invites after that migration had run.
    dependencies = [("lobby", "0005_arenas")]
    operations = [migrations.RunPython(earlier.keep_lengths, migrations.RunPython.noop)]
