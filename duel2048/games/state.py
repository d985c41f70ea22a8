"""A game's row as an immutable value, which both paths of a move work on."""

from datetime import date
from typing import cast
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from duel2048.common.clock import stamp, to_ms
from duel2048.engine import game as engine
from duel2048.engine import tiles
from duel2048.engine.rules import Rules
from duel2048.games import log
from duel2048.games.models import Game
from duel2048.games.rules import duel_rules

LONGEST_GAP_MS = 60_000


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
    daily: date | None = None
    tiles_ahead: int = 0  # how many its player is told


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
        daily=row.daily,
        tiles_ahead=row.tiles_ahead if row.told_ahead else 0,
    )


def with_input(state: GameState, game: engine.Game, action: engine.Action, now_ms: int) -> GameState:
    """The state once an action, which gave `game`, is logged at this time."""
    assert state.starts_ms is not None
    last = state.last_input_ms
    # Two processes' clocks can differ a little, and a game's times must never run backwards.
    at = max(now_ms, last or state.starts_ms)
    finished = game.status == "finished"
    return replace(
        state,
        game=game._replace(undos_left=0, history=()) if state.daily else game,
        tail=state.tail + log.pack(action, at - state.starts_ms),
        elapsed_ms=state.elapsed_ms + (0 if last is None else min(at - last, LONGEST_GAP_MS)),
        last_input_ms=at,
        finished_ms=at if finished else None,
        revealed=finished and state.ends_ms is None,  # or else its duel's end reveals it, or its day's
    )
