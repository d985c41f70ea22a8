from django.db import migrations


class Migration(migrations.Migration):
    """A proxy cannot change its base, so it is made again. Its content type and permission stay as they are."""

    dependencies = [("moderation", "0002_arenas")]
    run_before = [("duels", "0009_kinds")]
    operations = [migrations.DeleteModel("Arena")]
