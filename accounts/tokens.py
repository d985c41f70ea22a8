"""Bearer tokens: issuing them, finding who holds one, and revoking them."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts import queries
from accounts.locking import banned, lock_accounts, require_player
from accounts.models import Token, User
from accounts.scopes import DEFAULT, Scope, in_order
from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.common.database.rows import insert_all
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
    token = Token(user=user, name=name, scopes=held, digest=digest_of(secret), **of_an_app)
    insert_all([token])
    return token, secret


def authenticate(secret: str, *, even_if_banned: bool = False) -> Token:
    """The token, with its user, or `unauthenticated` or `banned`."""
    outcome = authenticate_all([secret], even_if_banned=even_if_banned)[secret]
    if isinstance(outcome, Refused):
        raise outcome
    return outcome


def authenticate_all(given: Collection[str], *, even_if_banned: bool = False) -> dict[str, Token | Refused]:
    """The one check of tokens, for REST and the socket. Gives each secret its token, with the user, or a refusal."""
    now, secret_of = clock.now(), {digest_of(secret): secret for secret in given}
    outcomes: dict[str, Token | Refused] = {}
    unmarked: dict[UUID, str] = {}
    for token in queries.tokens_with_digests(list(secret_of)) if given else ():
        secret = secret_of[bytes(token.digest)]
        if token.user.is_banned(now) and not even_if_banned:
            outcomes[secret] = banned(token.user)
            continue
        outcomes[secret] = token
        if now - token.last_used_at >= MARK_EVERY:
            unmarked[token.id] = secret
    for token_id in _mark_used(unmarked.keys(), now) if unmarked else ():
        del outcomes[unmarked[token_id]]
    return {secret: outcomes.get(secret) or _revoked() for secret in given}


def _mark_used(ids: Collection[UUID], now: datetime) -> set[UUID]:
    """Gives those that have been revoked since they were read."""
    used = Token.objects.filter(id__among=keys(ids))
    return set() if used.update(last_used_at=now) == len(ids) else set(ids) - set(used.values_list("id", flat=True))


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
    if "moderate" in scopes and not user.is_staff:
        raise Refused("forbidden", "Only a moderator's token can have the `moderate` scope.")
    require_room(user)
    return issue(user, name, scopes)


def take_scope(user: User, scope: Scope) -> None:
    """From all of an account's named tokens, for good."""
    for token in named(user).filter(scopes__contains=scope):
        left = in_order(set(token.scopes.split()) - {scope})
        Token.objects.filter(id=token.id).update(scopes=" ".join(left))
    recheck_sockets(user.id)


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
