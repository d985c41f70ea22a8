"""What a token may do. Every route and frame states its `Access`, and `require` is the one check of it."""

from collections.abc import Collection
from typing import Literal, TypeAlias, get_args

from accounts.models import Token
from duel2048.common.errors import Refused

Scope: TypeAlias = Literal["read", "play", "social", "organise", "moderate", "watch"]
# anyone: a token is not even read.  public: none is needed, but a bad one is refused.
# A scope: a token that has it.  owner: a token from signing in, which no scope stands in for.
Access: TypeAlias = Literal["anyone", "public", "owner", Scope]

SCOPES: tuple[Scope, ...] = get_args(Scope)
FOR_ANYONE: tuple[Scope, ...] = ("read", "play", "social", "organise")  # and for any app
FOR_MODERATORS: tuple[Scope, ...] = (*FOR_ANYONE, "moderate")
DEFAULT: tuple[Scope, ...] = ("play",)
WITH_NO_TOKEN: frozenset[Access] = frozenset({"anyone", "public"})


def in_order(names: Collection[str]) -> list[Scope]:
    """`read` is not added to others, since OAuth libraries object to a scope that they did not ask for.

    `watch` is listed only alone, since every other scope includes it.
    """
    return [scope for scope in FOR_MODERATORS if scope in names] or ["watch" if "watch" in names else "read"]


def only_watches(token: Token) -> bool:
    return token.scopes == "watch"


def identifying(token: Token | None) -> Token | None:
    """None for a token that only watches. It gets into a private server, and is shown what anyone would be."""
    return None if token is None or only_watches(token) else token


def scopes_of(token: Token) -> list[Scope]:
    """`moderate` ends with the role."""
    if only_watches(token):
        return ["watch"]
    allowed = FOR_MODERATORS if token.user.is_staff else FOR_ANYONE
    return in_order([scope for scope in allowed if not token.name or scope in token.scopes.split()])


def access_of(token: Token | None) -> frozenset[Access]:
    if token is None:
        return WITH_NO_TOKEN
    held: list[Access] = ["watch"] if only_watches(token) else ["watch", "read", *scopes_of(token)]
    return WITH_NO_TOKEN.union(held if token.name else [*held, "owner"])


def require(held: frozenset[Access], needed: Access) -> None:
    if needed in held:
        return
    if held == WITH_NO_TOKEN:
        raise no_token()
    if needed == "owner":
        raise Refused("forbidden", "A named token, or an app's, cannot manage the account.")
    if needed == "moderate":
        raise Refused("forbidden", "This needs a moderator's token with the `moderate` scope.", scope=needed)
    raise Refused("forbidden", f"This needs a token with the `{needed}` scope.", scope=needed)


def no_token() -> Refused:
    return Refused("unauthenticated", "Send a token as `Authorization: Bearer <token>`, or in a socket's `auth` frame.")
