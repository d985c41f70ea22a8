"""Group commit: every move that is waiting is stored by one transaction, with one wait for the disk."""

import logging
import time
from collections.abc import Sequence
from itertools import compress
from typing import TypeAlias
from uuid import UUID

import msgspec
import psycopg
from django.conf import settings
from django.db import DatabaseError, transaction
from msgspec import Struct

from duel2048.common import clock, metrics
from duel2048.common.database import sql
from duel2048.common.database.batching import Batcher
from duel2048.common.database.lookups import keys
from duel2048.common.database.postgres import POSTGRES_DOWN, AsyncPostgres, Rows
from duel2048.common.database.sqlite.base import skipping_the_line
from duel2048.common.database.threads import Threads
from duel2048.common.database.watchdog import WATCHDOG
from duel2048.common.errors import unavailable
from duel2048.games import log
from duel2048.games.models import Game
from duel2048.games.state import GameState

# A game's state before a move, and after it.
Change: TypeAlias = tuple[GameState, GameState]

# Under a steady stream this saves up to a fifth of the server's time and a third of Postgres's, for 3 ms at the median.
GAP_SECONDS = 0.005
SLOW_COMMIT_SECONDS = 0.1

# A row is written only if it is as the move found it, nobody holds it, and its duel or day is under way.
# The lateral lookup and `ctid` leave the planner no join to choose: see `AsyncPostgres`.
# One JSON parameter costs far less to build than an array for each column.
WRITE_IN_POSTGRES = """
    WITH free AS (
        SELECT move.*, game.place, game.tail || decode(move.inputs, 'base64') AS tail
        FROM json_to_recordset(%s::json) AS move(
            n int, id uuid, was int, seq int, moves int, score int, next_tile int, undos_left int,
            elapsed_ms bigint, at_ms bigint, board text, inputs text, seal bool, told_ahead bool
        ), LATERAL (
            SELECT ctid AS place, tail FROM games_game
            WHERE id = move.id AND seq = move.was AND status = 'active' AND told_ahead = move.told_ahead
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
READ_IN_POSTGRES = f"SELECT {', '.join(_COLUMNS)} FROM games_game WHERE id = ANY(%s)"


# The same conditions. Each answer is one row, since the thread must wait for the interpreter again after every row.
_CHOOSE_IN_SQLITE = """
    WITH move(n, id, was, told_ahead, now) AS (VALUES {rows})
    SELECT json_group_array(n) FROM (
        SELECT min(n) AS n FROM move CROSS JOIN games_game game ON game.id = move.id
        WHERE game.seq = move.was AND game.status = 'active' AND game.told_ahead = move.told_ahead
            AND (game.duel_id IS NULL OR game.starts_at <= now) AND (game.ends_at IS NULL OR now < game.ends_at)
        GROUP BY move.id
    )
"""
_WRITE_IN_SQLITE = """
    UPDATE games_game SET (seq, moves, score, next_tile, undos_left, elapsed_ms, board, last_input_at, tail) =
        (column2, column3, column4, column5, column6, column7, column8, column9, column10)
    FROM (VALUES {rows}) WHERE id = column1
"""

logger = logging.getLogger(__name__)
_encode = msgspec.json.Encoder().encode


class Writer:
    """`await write((before, after))` is true once that change is committed; `await read(id)` gives a game's row.

    It writes only slides that leave a game active, and seals no solo game's tail.
    """

    def __init__(self) -> None:
        self._database = _Sqlite() if settings.EMBEDDED else _Postgres()
        self._writes, self._reads = Batcher(self._write_all, GAP_SECONDS), Batcher(self._read_all)
        self.write, self.read = self._writes.submit, self._reads.submit
        self._moves_counter = metrics.MOVES.labels("fast")
        WATCHDOG.alarms.add(self._give_up)

    async def close(self) -> None:
        await self._reads.drain()
        await self._writes.drain()
        await self._database.close()
        WATCHDOG.alarms.discard(self._give_up)

    def waited_seconds(self) -> float:
        """Past the one commit that any move may have to wait for: a slow disk does not make a server full."""
        return max(0, self._writes.waited_seconds() - SLOW_COMMIT_SECONDS)

    def _give_up(self) -> None:
        self._reads.give_up(unavailable())
        self._writes.give_up(unavailable())

    async def _write_all(self, changes: list[Change]) -> list[bool]:
        started = time.perf_counter()
        written = await self._write(changes)
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - started)
        stored = [after.game.seq - before.game.seq for before, after in compress(changes, written)]
        metrics.BATCH_SIZE.observe(len(stored))
        self._moves_counter.inc(sum(stored))
        return written

    async def _write(self, changes: list[Change]) -> list[bool]:
        """A batch that the database rejects is halved, until the bad row stands alone."""
        try:
            numbers = set(await self._database.write(changes))
        except (psycopg.Error, DatabaseError):
            if half := len(changes) // 2:
                return await self._write(changes[:half]) + await self._write(changes[half:])
            logger.exception("The database rejected a move in game %s.", changes[0][0].id)
            return [False]
        return [n in numbers for n in range(len(changes))]

    async def _read_all(self, ids: list[UUID]) -> list[Game | None]:
        games = {game.id: game for game in await self._database.read(ids)}
        return [games.get(game_id) for game_id in ids]


class _Postgres:
    """Its statements run on the event loop."""

    def __init__(self) -> None:
        self._writing, self._reading = AsyncPostgres(), AsyncPostgres()

    async def write(self, changes: list[Change]) -> list[int]:
        """The positions of those that were written."""
        moves = [_move(n, before, after) for n, (before, after) in enumerate(changes)]
        numbers: list[int] = (await _fetch(self._writing, WRITE_IN_POSTGRES, [_encode(moves).decode()]))[0][0]
        return numbers

    async def read(self, ids: list[UUID]) -> list[Game]:
        return [Game.from_db("default", _COLUMNS, row) for row in await _fetch(self._reading, READ_IN_POSTGRES, [ids])]

    async def close(self) -> None:
        await self._reading.close()
        await self._writing.close()


class _Sqlite:
    """Its statements run on threads of their own, so that no move waits behind a request."""

    _threads = Threads("writer", 2)

    async def write(self, changes: list[Change]) -> list[int]:
        return await self._threads.run(_write_to_sqlite, changes)

    async def read(self, ids: list[UUID]) -> list[Game]:
        return await self._threads.run(lambda: list(Game.objects.filter(id__among=keys(ids))))

    async def close(self) -> None:
        pass


@skipping_the_line()
@transaction.atomic
def _write_to_sqlite(changes: list[Change]) -> list[int]:
    """The transaction holds SQLite's one write lock from its start, so the rows that are chosen stay as they are."""
    now = clock.now()
    expected = [(n, was.id, was.game.seq, was.tiles_ahead > 0, now) for n, (was, _) in enumerate(changes)]
    numbers = msgspec.json.decode(sql.run_on_rows(_CHOOSE_IN_SQLITE, expected)[0][0], type=list[int])
    states = [changes[n][1] for n in numbers]
    sql.run_on_rows(_WRITE_IN_SQLITE, list(map(_row, states)))
    sealed = [(state.id, state.game.seq, state.tail) for state in states if log.is_full(state.tail)]
    sql.run_on_rows("INSERT INTO games_chunk (game_id, last_seq, inputs) VALUES {rows}", sealed)
    return numbers


def _row(state: GameState) -> tuple[object, ...]:
    game = state.game
    return (
        state.id, game.seq, game.moves, game.score, game.next_tile, game.undos_left, state.elapsed_ms, game.board,
        clock.from_ms(state.last_input_ms), b"" if log.is_full(state.tail) else state.tail,
    )  # fmt: skip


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
    told_ahead: bool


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
        before.tiles_ahead > 0,
    )  # fmt: skip
