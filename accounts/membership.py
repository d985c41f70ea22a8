"""Who may come into a private server: whoever has a token, or gets one with the join code."""

import unicodedata
from typing import TypeVar

from django.conf import settings
from django.utils.crypto import constant_time_compare

from duel2048.common.errors import Refused
from duel2048.common.limits import rates

_View = TypeVar("_View")


def open_to_strangers(view: _View) -> _View:
    """For a view, or a class of one, that says nothing about members. A private server closes every other."""
    view.open_to_strangers = True  # type: ignore[attr-defined]
    return view


def is_closed(view: object) -> bool:
    """Whether this server keeps the view from a caller who has no token."""
    return settings.PRIVATE and not getattr(view, "open_to_strangers", False)


def members_only() -> Refused:
    return Refused("unauthenticated", "This server is private. Sign in, and send the token.")


def require_join_code(given: str | None, address: str) -> None:
    """Before anything else is said of a new account, such as that its name is taken."""
    if not settings.PRIVATE:
        return
    if not settings.JOIN_CODE:
        raise Refused("forbidden", "This server is private, and has no join code. Ask its host how to get in.")
    if not given:
        raise Refused("forbidden", "This server is private. Ask its host for the join code, and send it as join_code.")
    rates.spend("wrong_join_codes_per_address", address)
    if not constant_time_compare(_plain(given), _plain(settings.JOIN_CODE)):
        raise Refused("forbidden", "That is not this server's join code.")
    rates.refund("wrong_join_codes_per_address", address)


def _plain(code: str) -> str:
    """A code is copied from a blackboard, on a phone that adds capitals, spaces and full stops, and curls quotes."""
    letters = unicodedata.normalize("NFKC", code).casefold()
    return "".join(letter for letter in letters if not letter.isspace() and unicodedata.category(letter)[0] != "P")
