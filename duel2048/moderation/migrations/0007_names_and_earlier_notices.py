from typing import Any
from uuid import UUID

from django.db import migrations
from django.utils import timezone


def rename(apps: Any, schema_editor: Any) -> None:
    """Kinds are stored as the API spells them, and a group of the host's own keeps its permissions."""
    apps.get_model("moderation", "Case").objects.filter(kind="player").update(kind="report")
    for kind in ("mark-bot", "mark-human", "rename-arena"):
        apps.get_model("moderation", "Act").objects.filter(kind=kind).update(kind=kind.replace("-", "_"))
    permissions = apps.get_model("auth", "Permission").objects.filter(content_type__app_label="moderation")
    permissions.filter(codename="view_report").update(codename="view_case", name="Can view case")
    permissions.filter(codename="close_reports").update(codename="close_cases", name="Can close and reopen cases")


def tell_of_what_stands(apps: Any, schema_editor: Any) -> None:
    """A ban or a hidden game from before there were notices can be appealed too."""
    acts, notices = apps.get_model("moderation", "Act").objects, apps.get_model("moderation", "Notice").objects
    banned = apps.get_model("accounts", "User").objects.filter(banned_until__gt=timezone.now(), deleted=False)
    hidden = apps.get_model("leaderboard", "Exclusion").objects.filter(cause="hidden", game__player__deleted=False)

    def tell(kind: str, player_id: UUID, game_id: UUID | None, message: str) -> None:
        if act := acts.filter(kind=kind, target=game_id or player_id).order_by("id").last():
            fields = {"player_id": player_id, "game_id": game_id, "message": message, "created_at": act.at}
            notices.create(kind=kind, act=act, appealable=True, **fields)

    for player_id in banned.values_list("id", flat=True):
        tell("ban", player_id, None, "A moderator has banned this account, for breaking the rules.")
    for player_id, game_id in hidden.values_list("game__player_id", "game_id"):
        tell("hide", player_id, game_id, "A moderator has hidden one of your games. It is on no leaderboard.")


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0006_notices_and_holds"),
        ("accounts", "0007_notices_and_holds"),
        ("leaderboard", "0005_wider_keys_and_hidden_games"),
    ]

    operations = [
        migrations.RunPython(rename, migrations.RunPython.noop),
        migrations.RunPython(tell_of_what_stands, migrations.RunPython.noop),
    ]
