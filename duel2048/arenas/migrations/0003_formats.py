from typing import Any

from django.db import migrations, models

from duel2048.arenas.models import new_code


def give_codes(apps: Any, editor: Any) -> None:
    arenas = apps.get_model("arenas", "Arena").objects.using(editor.connection.alias)
    for arena_id in list(arenas.values_list("id", flat=True)):
        arenas.filter(id=arena_id).update(code=new_code())


def _flag() -> Any:
    return models.BooleanField(db_default=False, default=False)


def _to(model: str, on_delete: Any, related_name: str = "+", **more: Any) -> Any:
    return models.ForeignKey(on_delete=on_delete, related_name=related_name, to=model, **more)


class Migration(migrations.Migration):
    dependencies = [("arenas", "0002_walkovers_and_names")]

    operations = [
        migrations.AddField("arena", "code", models.CharField(max_length=8, null=True)),
        migrations.RunPython(give_codes, migrations.RunPython.noop),
        migrations.AlterField("arena", "code", models.CharField(default=new_code, max_length=8, unique=True)),
        migrations.AddField("arena", "name_is_fixed", _flag()),
        migrations.AddField("arena", "entry_closed", _flag()),
        migrations.AddField("arena", "format", models.CharField(db_default="arena", default="arena", max_length=16)),
        migrations.AddField("arena", "host_starts", _flag()),
        migrations.AddField("arena", "rounds_asked", models.SmallIntegerField(null=True)),
        migrations.AddField("arena", "rounds", models.SmallIntegerField(db_default=0, default=0)),
        migrations.AddField("arena", "round", models.SmallIntegerField(db_default=0, default=0)),
        migrations.AddField("standing", "seed", models.SmallIntegerField(null=True)),
        migrations.AddField("standing", "tiebreak", models.IntegerField(db_default=0, default=0)),
        migrations.AddField("standing", "byes", models.IntegerField(db_default=0, default=0)),
        migrations.AddField("standing", "out", _flag()),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round", models.SmallIntegerField()),
                ("due_at", models.DateTimeField(null=True)),
                ("outcome", models.CharField(blank=True, max_length=8)),
                ("winning_side", models.SmallIntegerField(null=True)),
                ("draws", models.SmallIntegerField(default=0)),
                ("arena", _to("arenas.arena", models.CASCADE, "pairings", db_index=False)),
                ("duel", _to("duels.duel", models.PROTECT, null=True, db_index=False)),
                ("first", _to("arenas.standing", models.RESTRICT)),
                ("second", _to("arenas.standing", models.RESTRICT, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["arena", "round"], name="pairings_by_round"),
                    models.Index(condition=models.Q(("outcome", "")), fields=["arena"], name="undecided_pairings"),
                ]
            },
        ),
    ]
