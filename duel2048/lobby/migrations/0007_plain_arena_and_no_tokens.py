from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0006_lengths_of_late_invites")]
    run_before = [("duels", "0009_kinds")]

    operations = [
        migrations.RemoveField("invite", "token_id"),
        migrations.RemoveField("ticket", "token_id"),
        migrations.AlterField("ticket", "arena", models.UUIDField(null=True, db_column="arena_id")),
        migrations.RenameField("ticket", "arena", "arena_id"),
        migrations.AlterField("ticket", "arena_id", models.UUIDField(null=True, db_index=True)),
    ]
