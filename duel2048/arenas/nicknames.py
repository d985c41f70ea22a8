"""The name that a guest goes by in one arena."""

from django.core.exceptions import ValidationError
from django.db.models import Value

from accounts import usernames
from accounts.models import outline
from duel2048.common.errors import Refused, invalid
from duel2048.duels import standings
from duel2048.duels.models import Standing


def give(standing: Standing, nickname: str) -> None:
    """It may read like no other name in the arena. Elsewhere on the server, another player may well be called so."""
    try:
        usernames.validate_username(nickname)
    except ValidationError as error:
        raise invalid("nickname", *error.messages) from None
    standings.touch([standing.arena_id])
    others = Standing.objects.filter(arena_id=standing.arena_id).exclude(id=standing.id)
    names = [standing.arena.host.username or ""]
    for column in ("nickname", "user__username"):
        alike = others.alias(outline=outline(column)).filter(outline=outline(Value(nickname)))
        names += alike.values_list(column, flat=True)
    if any(len(name) == len(nickname) and usernames.read_alike(nickname, name) for name in names):
        raise Refused("username_taken", "Someone in this arena has that name, or one that reads like it.")
    standing.nickname = nickname
    standing.save(update_fields=["nickname"])
