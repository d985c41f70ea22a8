"""Nicknames, and keeping every name in an arena apart from the others. Callers that write hold the arena's lock."""

import itertools
import re
import unicodedata
from uuid import UUID

from accounts import usernames
from accounts.models import User, outline
from duel2048.arenas.models import NICKNAME_CHARS, Arena, Standing
from duel2048.common.errors import Refused, invalid

NICKNAME_RULE = f"Must be one line of 1 to {NICKNAME_CHARS} characters, with no control or direction marks."

_NOT_IN_A_NICKNAME = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f]")
# Besides the format characters: joiners, variation selectors and fillers, which take no room either.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Cyrillic and Greek letters that pass for Latin ones in at least one case.
_LOOKALIKES, _LATIN = "авекмнорстухіјѕԁԛԝһӏαβεζηικμνορτυχ", "abekmhopctyxijsdqwhlabezhikmnoptyx"
_AS_LATIN = str.maketrans(_LOOKALIKES + _LOOKALIKES.upper(), _LATIN + _LATIN.upper())
_AS_LATIN |= str.maketrans("\u2018\u2019\u02bc`\u2010\u2013\u2014", "''''---")
_AS_OUTLINE = str.maketrans("1i0", "llo")


def clean(nickname: str) -> str:
    """As it is stored: composed, and with single spaces."""
    tidy = " ".join(unicodedata.normalize("NFC", nickname).split())
    if _NOT_IN_A_NICKNAME.search(nickname) or len(tidy) > NICKNAME_CHARS or not _as_seen(tidy):
        raise invalid("nickname", NICKNAME_RULE)
    return tidy


def read_alike(first: str, second: str) -> bool:
    first, second = _as_seen(first), _as_seen(second)
    return len(first) == len(second) and usernames.read_alike(first, second)


def require_free(arena: Arena, user_id: UUID, nickname: str) -> None:
    """Elsewhere on the server, another player may well be called so."""
    if _is_taken(arena, user_id, nickname):
        raise Refused("username_taken", "Someone in this arena has that name, or one that reads like it.")


def store(standing: Standing, nickname: str) -> None:
    standing.nickname, standing.outline = nickname, _outline_of(nickname)
    standing.save(update_fields=["nickname", "outline", "nickname_given"])


def make_way(user: User, arena_ids: list[UUID]) -> None:
    """The player's username is coming to these arenas, so a nickname there that reads like it gains a number."""
    if not (username := user.username):  # deleted
        return
    alike = Standing.objects.filter(arena_id__in=arena_ids, outline=_outline_of(username)).exclude(user=user)
    for standing in alike.select_related("arena__host").order_by("id"):
        if read_alike(standing.nickname, username):
            numbered = (_with_number(standing.nickname, number) for number in itertools.count(2))
            store(standing, next(name for name in numbered if not _is_taken(standing.arena, standing.user_id, name)))


def _is_taken(arena: Arena, user_id: UUID, nickname: str) -> bool:
    others, key = arena.standings.filter(removed=False).exclude(user_id=user_id), _outline_of(nickname)
    names = [
        *others.filter(outline=key).values_list("nickname", flat=True),
        *others.alias(key=outline("user__username")).filter(key=key).values_list("user__username", flat=True),
        arena.host.username if arena.host_id != user_id else None,
    ]
    return any(name and read_alike(nickname, name) for name in names)


def _with_number(nickname: str, number: int) -> str:
    suffix = f" {number}"
    return nickname[: NICKNAME_CHARS - len(suffix)].rstrip() + suffix


def _as_seen(name: str) -> str:
    """Without what takes no room, and with Latin letters for those that look the same."""
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", name))
    shown = "".join(character for character in plain if unicodedata.category(character) != "Cf")
    return " ".join(shown.split()).translate(_AS_LATIN)


def _outline_of(name: str) -> str:
    """The same for all names that can read alike. For a username, it is what `accounts.models.outline` gives."""
    return _as_seen(name).casefold().translate(_AS_OUTLINE)
