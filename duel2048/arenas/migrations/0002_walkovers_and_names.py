from typing import Any

from django.db import migrations, models
from django.db.models import Exists, F, OuterRef, Subquery, Value
from django.db.models.functions import Lower, Replace


def keep_what_was_given(apps: Any, editor: Any) -> None:
    arenas = apps.get_model("arenas", "Arena").objects.using(editor.connection.alias)
    ended = apps.get_model("duels", "Duel").objects.filter(contest_id=OuterRef("id"), finished_at__isnull=False)
    arenas.update(all_paid_until=Subquery(ended.order_by("-finished_at").values("finished_at")[:1]))


def outline_nicknames(apps: Any, editor: Any) -> None:
    """Until now they were spelled as usernames are."""
    outline: models.Func = Lower("nickname")
    for letter, read_as in ("1l", "il", "0o"):
        outline = Replace(outline, Value(letter), Value(read_as))
    rows = apps.get_model("arenas", "Standing").objects.using(editor.connection.alias)
    rows.exclude(nickname="").update(outline=outline, nickname_given=F("nickname"))


def hide_rows_of_unfinished_arenas(apps: Any, editor: Any) -> None:
    rows = apps.get_model("arenas", "Standing").objects.using(editor.connection.alias)
    rows = rows.filter(arena__status__in=["scheduled", "running"])
    has_played = Exists(apps.get_model("duels", "Seat").objects.filter(entry_id=OuterRef("id")))
    rows.exclude(user__bot=F("arena__bots")).update(shown=False)
    rows.filter(~has_played, user__deleted=True, nickname="").update(shown=False, removed=True)


class Migration(migrations.Migration):
    dependencies = [("arenas", "0001_initial"), ("duels", "0010_played")]

    operations = [
        migrations.AddField("arena", "all_paid_until", models.DateTimeField(null=True)),
        migrations.AddField(
            "standing", "nickname_given", models.CharField(blank=True, db_default="", default="", max_length=30)
        ),
        migrations.AddField("standing", "outline", models.TextField(blank=True, db_default="", default="")),
        migrations.AddField("standing", "meetings_running", models.IntegerField(db_default=0, default=0)),
        migrations.AddField("standing", "last_duel_at", models.DateTimeField(null=True)),
        migrations.AddField("standing", "walkovers", models.IntegerField(db_default=0, default=0)),
        migrations.AddField("standing", "drew_last", models.BooleanField(db_default=False, default=False)),
        migrations.RunPython(keep_what_was_given, migrations.RunPython.noop),
        migrations.RunPython(outline_nicknames, migrations.RunPython.noop),
        migrations.RunPython(hide_rows_of_unfinished_arenas, migrations.RunPython.noop),
    ]
