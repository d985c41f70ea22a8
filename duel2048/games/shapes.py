"""A game as the API shows it."""

from datetime import date
from functools import lru_cache
from typing import Annotated, Literal, TypeAlias
from uuid import UUID

from msgspec import UNSET, Meta, Struct, UnsetType

from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp_ms
from duel2048.engine.board import Direction, Row, best_tile, is_stuck, legal_slides, to_rows
from duel2048.engine.game import Action, Game, Status, Step
from duel2048.engine.tiles import Spawn, foretell
from duel2048.games.rules import RulesShape, show_rules
from duel2048.games.state import GameState

Result: TypeAlias = Literal["won", "lost", "abandoned"]
Hex: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
Commitment: TypeAlias = Annotated[
    Hex, about("The SHA-256 of the seed's bytes, in hex. Public from the start, so the tiles cannot be changed later.")
]


# A move brings one new tile into view. The others, and those that the opponent has been told, are found here.
CACHED_TILES = 16_384


class TileAheadShape(Struct, frozen=True, gc=False):
    """A tile to come. Use it only to draw a move that the player has made: showing it sooner is cheating."""

    value: Annotated[int, about("2, or one time in ten 4.")]
    cells: Annotated[
        tuple[int, ...],
        about("Every cell, numbered row by row from 0. The tile goes to the first that is empty after the slide."),
    ]


class GameShape(Struct, gc=False):
    """One player's board, solo or in a duel. Of two copies, keep the higher `seq`, then the finished."""

    id: Annotated[UUID, about("The game's id.")]
    player: Annotated[UUID, about("The id of the user who plays it.")]
    duel: Annotated[UUID | None, about("The id of its duel, or null for a solo game.")]
    status: Annotated[Status, about("Whether it takes inputs.")]
    result: Annotated[
        Result | None, about("How a finished solo game ended. Null until then, and always null in a duel.")
    ]
    won: Annotated[bool, about("Whether the board has ever held the goal. An undo does not take that back.")]
    board: Annotated[tuple[Row, ...], about("The tiles now.")]
    score: Annotated[int, about("The sum of the tiles made by merging.")]
    best_tile: Annotated[int, about("The highest tile on the board.")]
    moves: Annotated[int, about("Slides that changed the board, plus undos.")]
    seq: Annotated[
        int, about("Inputs stored, slides that changed nothing included. The next input is number `seq + 1`.")
    ]
    undos_left: Annotated[int, about("How many undos in a row are possible now. Always 0 in a duel or a daily game.")]
    legal: Annotated[
        tuple[Direction, ...], about("The slides that would change the board now. Empty unless the game is `active`.")
    ]
    elapsed_ms: Annotated[int, about("Time played: the sum of the gaps between inputs, each counted up to 60 seconds.")]
    created_at: Annotated[Timestamp, about("When it was made.")]
    last_input_at: Annotated[Timestamp | None, about("When its latest input was stored, or null before the first.")]
    finished_at: Annotated[Timestamp | None, about("When it ended, or null.")]
    commitment: Commitment
    seed: Annotated[
        Hex | None,
        about("The 32 bytes that decide every tile, in hex. Null until the game is over, and its duel or day."),
    ]
    rules: Annotated[RulesShape, about("What it is played by.")]
    daily: Annotated[date | None, about("The day whose daily game this is. Else null.")]
    day_ends_at: Annotated[Timestamp | None, about("When that day ends it, and the next daily game comes. Else null.")]
    ahead: Annotated[
        tuple[TileAheadShape, ...],
        about(
            "The tile of the next slide that changes the board, of the one after, and so on. "
            "Empty for a bot, outside a duel, and once the game is over."
        ),
    ]
    hidden: Annotated[
        bool | UnsetType, about("True if a moderator has hidden it. Only its owner is told, when reading it by REST.")
    ] = UNSET


class SpawnShape(Struct, gc=False):
    """A new tile."""

    row: Annotated[int, about("From 0 at the top.")]
    col: Annotated[int, about("From 0 at the left.")]
    value: Annotated[int, about("2, or one time in ten 4.")]


class StepShape(Struct, gc=False):
    """What one input did."""

    seq: Annotated[int, about("The input's number.")]
    action: Annotated[Action, about("What was sent.")]
    moved: Annotated[
        bool, about("Whether it changed the board. A blocked slide and a `continue` do not, but take their `seq`.")
    ]
    gained: Annotated[int, about("The points that its merges scored.")]
    spawn: Annotated[SpawnShape | None, about("The tile that appeared after the slide, or null if none did.")]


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
        show_rules(game.rules),
        state.daily,
        stamp_ms(state.ends_ms) if state.daily and state.ends_ms else None,
        _ahead(game, state.tiles_ahead) if state.tiles_ahead and game.status == "active" else (),
    )


def _ahead(game: Game, count: int) -> tuple[TileAheadShape, ...]:
    seed, first, size = game.seed, game.next_tile, game.rules.size
    return tuple([_tile_ahead(seed, number, size) for number in range(first, first + count)])


@lru_cache(maxsize=CACHED_TILES)
def _tile_ahead(seed: bytes, number: int, size: int) -> TileAheadShape:
    return TileAheadShape(*foretell(seed, number, size))


def _result(game: Game) -> Result:
    if game.won:
        return "won"
    return "lost" if is_stuck(game.board) else "abandoned"


def show_spawn(spawn: Spawn | None) -> SpawnShape | None:
    return None if spawn is None else SpawnShape(*spawn)


def show_step(step: Step) -> StepShape:
    return StepShape(step.seq, step.action, step.moved, step.gained, show_spawn(step.spawn))
