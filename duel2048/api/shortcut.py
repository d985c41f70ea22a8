"""`POST /games/{id}/inputs` on the fast path, without a thread. Anything unusual is left to the view."""

import re
from uuid import UUID

import msgspec

from accounts.tokens import digest_of
from duel2048.common.database.batching import Batcher
from duel2048.common.database.postgres import AsyncPostgres
from duel2048.common.errors import Refused
from duel2048.common.parsing import parse_bearer, parse_body
from duel2048.play.fast import FastPath
from duel2048.play.inputs import parse_inputs

ROUTE = re.compile(r"/api/v1/games/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/inputs/?")

# Asked for every request, so that a revoked token or a ban counts at once.
_HOLDERS = """
    SELECT digest, user_id FROM accounts_token token WHERE digest = ANY(%s)
        AND (SELECT banned_until > now() FROM accounts_user WHERE id = token.user_id) IS NOT TRUE
"""


class InputShortcut:
    def __init__(self, fast: FastPath) -> None:
        self._fast = fast
        self._postgres = AsyncPostgres()
        self._holders = Batcher(self._find_holders)

    async def answer(self, game: str, authorization: str, content_type: str, body: bytes) -> bytes | None:
        """The reply's body, or None if the view must answer. Raises the fast path's refusals."""
        try:
            secret, inputs = parse_bearer(authorization), parse_inputs(parse_body(body, content_type))
        except Refused:
            return None
        user = secret and await self._holders.submit(digest_of(secret))
        played = user and await self._fast.submit(UUID(game), user, inputs)
        return msgspec.json.encode(played) if played else None

    async def close(self) -> None:
        await self._holders.drain()
        await self._postgres.close()

    async def _find_holders(self, digests: list[bytes]) -> list[UUID | None]:
        holders: dict[bytes, UUID] = dict(await self._postgres.fetch(_HOLDERS, [digests]))
        return [holders.get(digest) for digest in digests]
