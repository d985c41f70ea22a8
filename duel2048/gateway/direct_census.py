"""The census's two routine questions, asked of Postgres from the event loop.

Through the ORM, on a thread, they take a tenth of a busy process's time, and hold up its moves meanwhile.
"""

import asyncio
from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from duel2048.common.database.lookups import keys
from duel2048.common.database.postgres import AsyncPostgres
from duel2048.gateway.census import SeatFacts

_LOST_ACCESS = """
    SELECT ARRAY(
        SELECT held FROM unnest(%s::uuid[]) held WHERE (
            SELECT (SELECT banned_until > now() FROM accounts_user WHERE id = token.user_id) IS NOT TRUE
            FROM accounts_token token WHERE id = held
        ) IS NOT TRUE
    ), ARRAY(
        SELECT held FROM unnest(%s::bigint[]) held WHERE (SELECT id FROM gateway_opensocket WHERE id = held) IS NULL
    )
"""
_SEATS_AROUND = """
    WITH around AS (
        SELECT duel_id FROM unnest(%s::uuid[]) player, LATERAL (
            SELECT duel_id FROM duels_seat WHERE user_id = player AND closed_at IS NULL
            UNION ALL SELECT duel_id FROM duels_seat WHERE user_id = player AND closed_at >= %s
        ) theirs
        UNION SELECT unnest(%s::uuid[])
    )
    SELECT duel_id, version, due_at, closed_at, user_id, game_id, (SELECT seq FROM games_game WHERE id = game_id)
    FROM around,
        LATERAL (SELECT version, due_at FROM duels_duel WHERE id = around.duel_id OFFSET 0) duel,
        LATERAL (SELECT closed_at, user_id, game_id FROM duels_seat WHERE duel_id = around.duel_id OFFSET 0) seat
"""


class DirectCensus:
    """Gives the same answers as the functions of `census` that have these names."""

    def __init__(self) -> None:
        self._postgres = AsyncPostgres()
        self._turn = asyncio.Lock()

    async def lost_access(self, tokens: Collection[UUID], presences: Collection[int]) -> tuple[set[UUID], set[int]]:
        async with self._turn:
            rows = await self._postgres.fetch(_LOST_ACCESS, [keys(tokens).array, keys(presences).array])
        revoked, evicted = rows[0]
        return set(revoked), set(evicted)

    async def seats_around(self, users: Collection[UUID], followed: set[UUID], since: datetime) -> list[SeatFacts]:
        async with self._turn:
            rows = await self._postgres.fetch(_SEATS_AROUND, [keys(users).array, since, keys(followed).array])
        return list(map(SeatFacts._make, rows))

    async def close(self) -> None:
        await self._postgres.close()
