"""Bearer tokens: issuing them, and finding who holds one."""

import hashlib
import secrets

from accounts.models import Token, User
from duel2048.common import clock
from duel2048.common.errors import Refused


def digest_of(secret: str) -> bytes:
    # A token is 256 random bits, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="backslashreplace")).digest()


def issue(user: User, name: str = "") -> tuple[Token, str]:
    """A new token and its secret, which cannot be read again."""
    secret = secrets.token_hex(32)
    return Token.objects.create(user=user, name=name, digest=digest_of(secret)), secret


def authenticate(secret: str) -> Token:
    """The token, with its user, or `unauthenticated` or `banned`."""
    token = Token.objects.select_related("user").filter(digest=digest_of(secret)).first()
    if token is None:
        raise Refused("unauthenticated", "The token is unknown or revoked.")
    if token.user.is_banned(clock.now()):
        raise Refused("banned")
    return token
