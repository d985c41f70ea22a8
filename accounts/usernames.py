"""Which names a player may choose, and the names that guests are given."""

import re
import secrets
from uuid import UUID

from django.core.exceptions import ValidationError

from accounts.models import USERNAME_RULE, User, validate_spelling
from duel2048.common.database.sql import lock_by_name
from duel2048.engine.strategies import LEVELS

GHOST = "ghost"
HOUSE_NAMES = {role: f"house-{role}" for role in (*LEVELS, GHOST)}

_GUEST_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
_LOOKALIKES = str.maketrans("0l134579", "oiieastg", "_-")
# Characters that read alike. A name's case is its owner's choice, so a digit passes for a letter in either.
_CONFUSED = {frozenset(pair) for pair in ("Il", "1l", "1L", "1I", "1i", "0O", "0o")}
# Words of "Real_Admin7" and of "theAdminGuy".
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")

# Refused at either end of a name, or as one of its words: "badminton" is free.
_TITLES = ("admin", "admins", "administrator", "moderator", "moderators")
# Refused only as the whole name, with or without a number: "modest" and "root_beer" are free.
_ROLES = ("mod", "mods", "staff", "root", "superuser", "sysop", "system", "support", "official", "deleted")


def new_guest_name() -> str:
    return "guest-" + "".join(secrets.choice(_GUEST_ALPHABET) for _ in range(8))


def validate_username(username: str) -> None:
    """Raise ValidationError unless a player may choose this name. Whether it is taken is not checked."""
    validate_spelling(username)
    if _looks(username).startswith("guest"):
        raise ValidationError(f"This could pass for a guest's name. {USERNAME_RULE}", "reserved")
    if _looks(username).startswith(tuple(map(_looks, HOUSE_NAMES.values()))):
        raise ValidationError(f"This could pass for the house's name. {USERNAME_RULE}", "reserved")
    if _sounds_official(username) or _imitates_staff(username):
        raise ValidationError(f"This could pass for an admin's name. {USERNAME_RULE}", "reserved")


def is_taken(username: str, but: UUID | None = None) -> bool:
    """Whether an account has this name in some letter case, or one that reads like it. A ban for good keeps a name."""
    living = [user.username or "" for user in User.objects.with_outline_of(username) if user.id != but]
    banned = [user.former_name for user in User.objects.once_with_outline_of(username) if user.banned_for_good]
    return any(read_alike(username, name) for name in living + banned)


def lock_names() -> None:
    """Give out one name at a time, until the transaction ends. It is the last lock in the order.

    No unique index can keep look-alikes apart, since some are registered already.
    """
    lock_by_name("usernames")


def read_alike(first: str, second: str) -> bool:
    return all(a.lower() == b.lower() or {a, b} in _CONFUSED for a, b in zip(first, second, strict=True))


def _looks(name: str) -> str:
    """The same for names that are easily read as each other, such as "admin" and "Ad_m1n"."""
    return name.lower().translate(_LOOKALIKES).replace("rn", "m")


def _sounds_official(username: str) -> bool:
    wholes = {_looks(username), _looks(username.rstrip("0123456789_-"))}
    parts = {_looks(part) for part in (*_WORDS.findall(username), *re.split("[_-]", username))}
    return (
        any(whole.startswith(_TITLES) or whole.endswith(_TITLES) for whole in wholes)
        or not parts.isdisjoint(_TITLES)
        or not wholes.isdisjoint(map(_looks, (*_ROLES, "duel2048")))
    )


def _imitates_staff(username: str) -> bool:
    staff = User.objects.filter(is_staff=True).values_list("username", flat=True)
    # The very same name is simply taken.
    return any(name and _looks(name) == _looks(username) and name.lower() != username.lower() for name in staff)
