"""Bearer tokens: issuing them, finding who holds one, and revoking them."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.locking import banned, lock_accounts, require_player
from accounts.models import Token, User
from accounts.scopes import DEFAULT, in_order
from duel2048.common import clock
from duel2048.common.errors import Refused
from duel2048.common.events.publishing import recheck_sockets
from duel2048.common.limits import LIMITS

# Marking every use would turn each read into a write.
MARK_EVERY = timedelta(hours=1)


def digest_of(secret: str) -> bytes:
    # A token is 256 random bits, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="backslashreplace")).digest()


def issue(user: User, name: str = "", scopes: Collection[str] = DEFAULT, **of_an_app: Any) -> tuple[Token, str]:
    """A new token and its secret, which cannot be read again."""
    secret = secrets.token_hex(32)
    held = " ".join(in_order(scopes))
    return Token.objects.create(user=user, name=name, scopes=held, digest=digest_of(secret), **of_an_app), secret


def authenticate(secret: str, *, even_if_banned: bool = False) -> Token:
    """The one check of a token, for REST and the socket. Gives it with its user, or `unauthenticated` or `banned`."""
    now = clock.now()
    try:
        token = Token.objects.select_related("user").get(digest=digest_of(secret))
    except Token.DoesNotExist:
        raise _revoked() from None
    if token.user.is_banned(now) and not even_if_banned:
        raise banned(token.user)
    if now - token.last_used_at >= MARK_EVERY and not Token.objects.filter(id=token.id).update(last_used_at=now):
        raise _revoked()
    return token


def lock_holder(token: Token, *, even_if_banned: bool = False) -> User:
    """Lock the token's account, in a transaction. A token revoked since it was checked changes nothing."""
    user = lock_accounts([token.user_id]).get(token.user_id)
    if user is None or not Token.objects.filter(id=token.id).exists():
        raise _revoked()
    return user if even_if_banned else require_player(user, clock.now())


def issue_for_login(user: User) -> str:
    """At the limit, the login unused for longest gives way. The caller holds the account's lock."""
    logins = user.tokens.filter(name="").order_by("-last_used_at").values_list("id", flat=True)
    if surplus := list(logins[LIMITS.tokens_per_account - 1 :]):
        revoke(user.id, Token.objects.filter(id__in=surplus))
    return issue(user)[1]


def named(user: User) -> QuerySet[Token]:
    return user.tokens.exclude(name="")


@transaction.atomic
def issue_named(caller: Token, name: str, scopes: Collection[str] = DEFAULT) -> tuple[Token, str]:
    user = lock_holder(caller)
    require_room(user)
    return issue(user, name, scopes)


def of_app(user: User, name: str, origin: str) -> QuerySet[Token]:
    return user.tokens.filter(name=name, origin=origin)


def issue_for_app(user: User, name: str, origin: str, scopes: Collection[str], code: bytes) -> tuple[Token, str]:
    """At the limit, the app's own token that is unused for longest gives way. The caller holds the account's lock."""
    assert name, "a token with no name could manage the account"
    oldest = of_app(user, name, origin).order_by("last_used_at").first()
    if oldest and named(user).count() >= LIMITS.tokens_per_account:
        log_out(oldest)
    require_room(user)
    return issue(user, name, scopes, origin=origin, code_digest=code)


def require_room(user: User) -> None:
    if named(user).count() >= LIMITS.tokens_per_account:
        detail = f"An account has at most {LIMITS.tokens_per_account} named tokens and apps; revoke one first."
        raise Refused("limit_reached", detail)


def revoke_named(user: User, token_id: UUID) -> None:
    if not revoke(user.id, named(user).filter(id=token_id)):
        raise Refused("not_found", "The account has no such token.")


def log_out(token: Token) -> None:
    revoke(token.user_id, Token.objects.filter(id=token.id))


def revoke(user_id: UUID, doomed: QuerySet[Token]) -> int:
    """Delete tokens of one account, and have their sockets closed. Gives how many there were."""
    count, _ = doomed.delete()
    if count:
        recheck_sockets(user_id)
    return count


def _revoked() -> Refused:
    return Refused("unauthenticated", "The token is unknown or revoked.")
