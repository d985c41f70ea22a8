from django.db import migrations, models
from django.db.models import Q


class Migration(migrations.Migration):
    """Each column and table keeps its data under a new name. The two tables pass to the `arenas` app."""

    dependencies = [("duels", "0008_lengths_of_started_duels")]

    operations = [
        migrations.RemoveIndex("duel", "arena_duels"),
        migrations.RemoveIndex("duel", "open_arena_duels"),
        migrations.RemoveIndex("seat", "open_house_seats"),
        migrations.RemoveIndex("seat", "ghosts"),
        migrations.RemoveIndex("seat", "arena_seats"),
        migrations.RemoveConstraint("seat", "one_open_seat"),
        migrations.AlterField("duel", "kind", models.CharField(max_length=16)),
        migrations.AlterField("duel", "arena", models.UUIDField(null=True)),
        migrations.RenameField("duel", "arena", "contest_id"),
        migrations.RemoveField("seat", "token_id"),
        migrations.AlterField("seat", "standing", models.BigIntegerField(null=True)),
        migrations.RenameField("seat", "standing", "entry_id"),
        migrations.RenameField("seat", "house", "automatic"),
        migrations.RenameField("seat", "ghost_of", "recording"),
        migrations.AlterField(
            "seat",
            "recording",
            models.ForeignKey("games.game", models.PROTECT, null=True, related_name="+", db_index=False),
        ),
        migrations.AddConstraint(
            "seat",
            models.UniqueConstraint(
                fields=["user"], condition=Q(closed_at=None, automatic=False), name="one_open_seat"
            ),
        ),
        migrations.AddIndex(
            "duel",
            models.Index(
                fields=["contest_id", "-created_at"], condition=Q(contest_id__isnull=False), name="contest_duels"
            ),
        ),
        migrations.AddIndex(
            "duel",
            models.Index(
                fields=["contest_id"],
                condition=Q(contest_id__isnull=False, finished_at=None),
                name="open_contest_duels",
            ),
        ),
        migrations.AddIndex(
            "seat",
            models.Index(fields=["id"], condition=Q(closed_at=None, automatic=True), name="open_automatic_seats"),
        ),
        migrations.AddIndex(
            "seat", models.Index(fields=["recording"], condition=Q(recording__isnull=False), name="seats_by_recording")
        ),
        migrations.AddIndex(
            "seat",
            models.Index(fields=["entry_id", "closed_at"], condition=Q(entry_id__isnull=False), name="contest_seats"),
        ),
        migrations.AlterModelTable("arena", "arenas_arena"),
        migrations.AlterModelTable("standing", "arenas_standing"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("standing"), migrations.DeleteModel("arena")]
        ),
    ]
