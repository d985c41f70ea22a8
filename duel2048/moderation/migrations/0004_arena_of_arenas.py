from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("moderation", "0003_arena_leaves_duels"), ("arenas", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Arena",
            fields=[],
            options={"proxy": True, "default_permissions": ["view"], "indexes": [], "constraints": []},
            bases=("arenas.arena",),
        ),
    ]
