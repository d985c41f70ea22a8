"""A game as the API shows it, and the event that tells of its change."""

from typing import Literal, TypeAlias
from uuid import UUID

import msgspec
from msgspec import Struct

from duel2048.common.clock import Timestamp, stamp_ms
from duel2048.common.events.kinds import GameChanged
from duel2048.engine.board import Direction, Row, best_tile, is_stuck, legal_slides, to_rows
from duel2048.engine.game import Action, Game, Status, Step
from duel2048.engine.tiles import Spawn
from duel2048.games.state import GameState, rank_of

Result: TypeAlias = Literal["won", "lost", "abandoned"]

_encode = msgspec.json.Encoder().encode


class GameShape(Struct, gc=False):
    id: UUID
    player: UUID
    duel: UUID | None
    status: Status
    result: Result | None
    won: bool
    board: tuple[Row, ...]
    score: int
    best_tile: int
    moves: int
    seq: int
    undos_left: int
    legal: tuple[Direction, ...]
    elapsed_ms: int
    created_at: Timestamp
    last_input_at: Timestamp | None
    finished_at: Timestamp | None
    commitment: str
    seed: str | None


class SpawnShape(Struct, gc=False):
    row: int
    col: int
    value: int


class StepShape(Struct, gc=False):
    seq: int
    action: Action
    moved: bool
    gained: int
    spawn: SpawnShape | None


class ProgressFrame(Struct, gc=False, tag="progress"):
    duel: UUID
    player: UUID
    seq: int
    moves: int
    score: int
    best_tile: int
    stuck: bool


def show_game(state: GameState) -> GameShape:
    game = state.game
    return GameShape(
        state.id,
        state.player,
        state.duel,
        game.status,
        _result(game) if game.status == "finished" and not game.in_duel else None,
        game.won,
        to_rows(game.board),
        game.score,
        best_tile(game.board),
        game.moves,
        game.seq,
        game.undos_left,
        legal_slides(game.board) if game.status == "active" else (),
        state.elapsed_ms,
        state.created_at,
        None if state.last_input_ms is None else stamp_ms(state.last_input_ms),
        None if state.finished_ms is None else stamp_ms(state.finished_ms),
        state.commitment,
        game.seed.hex() if state.revealed else None,
    )


def _result(game: Game) -> Result:
    if game.won:
        return "won"
    return "lost" if is_stuck(game.board) else "abandoned"


def show_spawn(spawn: Spawn | None) -> SpawnShape | None:
    return None if spawn is None else SpawnShape(*spawn)


def show_step(step: Step) -> StepShape:
    return StepShape(step.seq, step.action, step.moved, step.gained, show_spawn(step.spawn))


def game_changed(state: GameState, shown: GameShape | None = None) -> GameChanged:
    """`shown` is the state's own shape, if the caller has it already."""
    game, shown, progress = state.game, shown or show_game(state), b""
    if state.duel is not None:
        stuck = not shown.legal and is_stuck(game.board)
        progress = _encode(
            ProgressFrame(state.duel, state.player, game.seq, game.moves, game.score, shown.best_tile, stuck)
        )
    rank = rank_of(game.seq, game.status)
    return GameChanged(state.id, state.player, state.duel, rank, _encode(shown), progress)
