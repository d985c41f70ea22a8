"""Built once, since every request and socket finds a token, and every step of a duel locks accounts."""

from collections.abc import Callable
from functools import cache

from django.db.models import QuerySet

from accounts.models import Token, User
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys


@queries.objects()
def lock_accounts(ids: Keys) -> QuerySet[User]:
    return User.objects.filter(id__among=ids).order_by("id").select_for_update(no_key=True)


@queries.column("id")
def lock_free_accounts(ids: Keys) -> QuerySet[User]:
    return User.objects.filter(id__among=ids).select_for_update(no_key=True, skip_locked=True)


def tokens_with_digests(digests: list[bytes]) -> list[Token]:
    """SQLite cannot take a list of bytes as one parameter, so there is a query for 1, 2, 4 and so on of them."""
    count = 1 << (len(digests) - 1).bit_length()
    return _finder(count)(*digests, *[None] * (count - len(digests)))


@cache
def _finder(count: int) -> Callable[..., list[Token]]:
    return queries.objects("user")(lambda *digests: Token.objects.filter(digest__in=digests))
