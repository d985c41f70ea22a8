"""Group commit: every move that is waiting is stored by one statement."""

import logging
import time
from collections.abc import Sequence
from uuid import UUID

import msgspec
import psycopg
from msgspec import Struct

from duel2048.common import metrics
from duel2048.common.database.batching import Batcher
from duel2048.common.database.postgres import POSTGRES_DOWN, AsyncPostgres, Rows
from duel2048.common.database.watchdog import WATCHDOG
from duel2048.common.errors import unavailable
from duel2048.games import log
from duel2048.games.models import Game
from duel2048.games.state import GameState

# Under a steady stream this saves up to a fifth of the server's time and a third of Postgres's, for 3 ms at the median.
GAP_SECONDS = 0.005

# A row is written only if it is as the move found it, nobody holds it, and its duel or day is under way.
# The lateral lookup and `ctid` leave the planner no join to choose: see `AsyncPostgres`.
# One JSON parameter costs far less to build than an array for each column.
_WRITE = """
    WITH free AS (
        SELECT move.*, game.place, game.tail || decode(move.inputs, 'base64') AS tail
        FROM json_to_recordset(%s::json) AS move(
            n int, id uuid, was int, seq int, moves int, score int, next_tile int, undos_left int,
            elapsed_ms bigint, at_ms bigint, board text, inputs text, seal bool
        ), LATERAL (
            SELECT ctid AS place, tail FROM games_game WHERE id = move.id AND seq = move.was AND status = 'active'
            FOR NO KEY UPDATE SKIP LOCKED
        ) game
    ), written AS (
        UPDATE games_game game SET
            seq = free.seq, moves = free.moves, score = free.score, next_tile = free.next_tile,
            undos_left = free.undos_left, elapsed_ms = free.elapsed_ms, board = decode(free.board, 'base64'),
            last_input_at = timestamptz 'epoch' + free.at_ms * interval '1 millisecond',
            tail = CASE WHEN free.seal THEN '' ELSE free.tail END
        FROM free
        WHERE game.ctid = free.place
            AND (game.duel_id IS NULL OR game.starts_at <= clock_timestamp())
            AND (game.ends_at IS NULL OR clock_timestamp() < game.ends_at)
        RETURNING free.n, free.id, free.seq, free.seal, free.tail
    ), sealed AS (
        INSERT INTO games_chunk (game_id, last_seq, inputs) SELECT id, seq, tail FROM written WHERE seal
    )
    SELECT ARRAY(SELECT n FROM written)
"""
_COLUMNS = [field.attname for field in Game._meta.concrete_fields]
_READ = f"SELECT {', '.join(_COLUMNS)} FROM games_game WHERE id = ANY(%s)"

logger = logging.getLogger(__name__)
_encode = msgspec.json.Encoder().encode


class _Move(Struct, gc=False):
    n: int
    id: UUID
    was: int
    seq: int
    moves: int
    score: int
    next_tile: int
    undos_left: int
    elapsed_ms: int
    at_ms: int | None
    board: bytes
    inputs: bytes
    seal: bool


class Writer:
    """`await write((before, after))` is true once that change is committed; `await read(id)` gives a game's row.

    It writes only slides that leave a game active, and seals no solo game's tail.
    """

    def __init__(self) -> None:
        self._writing, self._reading = AsyncPostgres(), AsyncPostgres()
        self._writes, self._reads = Batcher(self._write_all, GAP_SECONDS), Batcher(self._read_all)
        self.write, self.read = self._writes.submit, self._reads.submit
        self._moves_counter = metrics.MOVES.labels("fast")
        WATCHDOG.alarms.add(self._give_up)

    async def close(self) -> None:
        await self._reads.drain()
        await self._writes.drain()
        await self._reading.close()
        await self._writing.close()
        WATCHDOG.alarms.discard(self._give_up)

    def _give_up(self) -> None:
        self._reads.give_up(unavailable())
        self._writes.give_up(unavailable())

    async def _write_all(self, changes: list[tuple[GameState, GameState]]) -> list[bool]:
        moves = [_move(n, before, after) for n, (before, after) in enumerate(changes)]
        started = time.perf_counter()
        written = set(await self._write(moves))
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - started)
        metrics.BATCH_SIZE.observe(len(written))
        self._moves_counter.inc(sum(moves[n].seq - moves[n].was for n in written))
        return [n in written for n in range(len(moves))]

    async def _write(self, moves: list[_Move]) -> list[int]:
        """The numbers of those written. A batch that Postgres rejects is halved, until the bad row stands alone."""
        try:
            numbers: list[int] = (await _fetch(self._writing, _WRITE, [_encode(moves).decode()]))[0][0]
        except psycopg.Error:
            if half := len(moves) // 2:
                return await self._write(moves[:half]) + await self._write(moves[half:])
            logger.exception("Postgres rejected a move in game %s.", moves[0].id)
            return []
        return numbers

    async def _read_all(self, ids: list[UUID]) -> list[Game | None]:
        rows = await _fetch(self._reading, _READ, [ids])
        games = {game.id: game for game in (Game.from_db("default", _COLUMNS, row) for row in rows)}
        return [games.get(game_id) for game_id in ids]


async def _fetch(postgres: AsyncPostgres, statement: str, parameters: Sequence[object]) -> Rows:
    try:
        return await postgres.fetch(statement, parameters)
    except POSTGRES_DOWN as error:
        logger.warning("The database failed the writer: %s", str(error).partition("\n")[0] or "no answer in time")
        raise unavailable() from error


def _move(n: int, before: GameState, after: GameState) -> _Move:
    game = after.game
    return _Move(
        n, after.id, before.game.seq, game.seq, game.moves, game.score, game.next_tile, game.undos_left,
        after.elapsed_ms, after.last_input_ms, game.board, after.tail[len(before.tail) :], log.is_full(after.tail),
    )  # fmt: skip
