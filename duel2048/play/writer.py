"""Group commit: every move that is waiting is stored by one statement."""

import time
from types import SimpleNamespace
from typing import Any, cast
from uuid import UUID

import msgspec
from msgspec import Struct

from duel2048.common import metrics
from duel2048.common.database.batching import Batcher
from duel2048.common.database.postgres import AsyncPostgres
from duel2048.games import log
from duel2048.games.models import Game
from duel2048.games.state import GameState, state_of

# Under a steady stream this saves up to a fifth of the server's time and a third of Postgres's, for 3 ms at the median.
GAP_SECONDS = 0.005

# A row is written only if it is as the move found it, nobody holds it, and its duel's clock is running.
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
            AND (game.duel_id IS NULL OR (game.starts_at <= clock_timestamp() AND clock_timestamp() < game.ends_at))
        RETURNING free.n, free.id, free.seq, free.seal, free.tail
    ), sealed AS (
        INSERT INTO games_chunk (game_id, last_seq, inputs) SELECT id, seq, tail FROM written WHERE seal
    )
    SELECT to_json(ARRAY(SELECT n FROM written))
"""
_READ = """
    SELECT id, player_id, seed, created_at, finished_at, revealed, duel_id, starts_at, ends_at, status, won,
        board, score, next_tile, seq, moves, undos, undos_left, elapsed_ms, last_input_at, tail
    FROM games_game WHERE id = ANY(%s)
"""
_COLUMNS = _READ.partition("SELECT")[2].partition("FROM")[0].replace(",", " ").split()
_encode = msgspec.json.Encoder().encode
_decode_numbers = msgspec.json.Decoder(list[int]).decode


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
    """`await write((before, after))` is true once that change is committed; `await read(id)` gives a game's state.

    It writes only slides that leave a game active, and seals no solo game's tail.
    """

    def __init__(self) -> None:
        self._writing, self._reading = AsyncPostgres(), AsyncPostgres()
        self._writes, self._reads = Batcher(self._write_all, GAP_SECONDS), Batcher(self._read_all)
        self.write, self.add, self.read = self._writes.submit, self._writes.add, self._reads.submit
        self._moves_counter = metrics.MOVES.labels("fast")

    async def close(self) -> None:
        await self._reads.drain()
        await self._writes.drain()
        await self._reading.close()
        await self._writing.close()

    async def _write_all(self, changes: list[tuple[GameState, GameState]]) -> list[bool]:
        moves = [_move(n, before, after) for n, (before, after) in enumerate(changes)]
        started = time.perf_counter()
        numbers = _decode_numbers(await self._writing.ask(_WRITE, _encode(moves)))
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - started)
        metrics.BATCH_SIZE.observe(len(numbers))
        written, inputs = [False] * len(moves), 0
        for n in numbers:
            written[n] = True
            inputs += moves[n].seq - moves[n].was
        self._moves_counter.inc(inputs)
        return written

    async def _read_all(self, ids: list[UUID]) -> list[GameState | None]:
        rows = await self._reading.fetch(_READ, [ids])
        states = {row[0]: state_of(_as_game(row)) for row in rows}
        return [states.get(game_id) for game_id in ids]


def _as_game(row: tuple[Any, ...]) -> Game:
    """Only its attributes are read, and a real model takes longer to make than a move does."""
    return cast(Game, SimpleNamespace(**dict(zip(_COLUMNS, row, strict=True))))


def _move(n: int, before: GameState, after: GameState) -> _Move:
    game = after.game
    return _Move(
        n, after.id, before.game.seq, game.seq, game.moves, game.score, game.next_tile, game.undos_left,
        after.elapsed_ms, after.last_input_ms, game.board, after.tail[len(before.tail) :], log.is_full(after.tail),
    )  # fmt: skip
