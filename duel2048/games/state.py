"""A game's row as an immutable value, which both paths of a move work on."""

from typing import cast
from uuid import UUID

from msgspec import Struct

from duel2048.common.clock import stamp, to_ms
from duel2048.engine import game as engine
from duel2048.engine import tiles
from duel2048.engine.rules import Rules
from duel2048.games.models import Game
from duel2048.games.rules import duel_rules


class GameState(Struct, frozen=True, gc=False):
    id: UUID
    player: UUID
    duel: UUID | None
    commitment: str
    created_at: str
    starts_ms: int | None  # a solo game starts as it is created; None while a duel waits
    ends_ms: int | None
    revealed: bool
    game: engine.Game
    tail: bytes
    elapsed_ms: int
    last_input_ms: int | None
    finished_ms: int | None


def rules_of(row: Game) -> Rules:
    return Rules(row.size, row.goal) if row.duel_id is None else duel_rules(row)


def state_of(row: Game, history: tuple[engine.Position, ...] = ()) -> GameState:
    game = engine.Game(
        seed=bytes(row.seed),
        in_duel=row.duel_id is not None,
        board=bytes(row.board),
        score=row.score,
        next_tile=row.next_tile,
        seq=row.seq,
        moves=row.moves,
        status=cast(engine.Status, row.status),
        won=row.won,
        undos=row.undos,
        undos_left=row.undos_left,
        history=history,
        rules=rules_of(row),
    )
    return GameState(
        id=row.id,
        player=row.player_id,
        duel=row.duel_id,
        commitment=tiles.commitment(game.seed),
        created_at=stamp(row.created_at),
        starts_ms=to_ms(row.starts_at if row.duel_id else row.created_at),
        ends_ms=to_ms(row.ends_at),
        revealed=row.revealed,
        game=game,
        tail=bytes(row.tail),
        elapsed_ms=row.elapsed_ms,
        last_input_ms=to_ms(row.last_input_at),
        finished_ms=to_ms(row.finished_at),
    )
