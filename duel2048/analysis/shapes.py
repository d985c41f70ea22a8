from typing import Annotated
from uuid import UUID

import msgspec
from msgspec import Struct

from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.engine.analysis.models import Judgement, model_for
from duel2048.engine.analysis.results import Analysis, Judged, Totals
from duel2048.engine.board import Direction
from duel2048.games.models import Game

GameId = Annotated[UUID, about("The game's id.")]


class JudgedShape(Struct):
    """A move against the best slide on the same board. It is never judged on the tile that came."""

    seq: Annotated[int, about("The input's number in its game.")]
    action: Annotated[Direction, about("The slide that was made.")]
    best: Annotated[Direction | None, about("The best slide. Null among tiles too large for the model to judge.")]
    loss: Annotated[
        int | None,
        about(
            "What the move lost against the best, in expected points; 0 for the best. Null where `best` is. "
            "A `heuristic` model counts in units of its own."
        ),
    ]
    judgement: Annotated[Judgement | None, about("Null for a move that lost little or nothing, or was not judged.")]


class AnalysisShape(Struct):
    """What was skill in a game, and what was luck."""

    game: GameId
    model: Annotated[
        str,
        about("Names the evaluator: another may judge otherwise. Above size 4 it starts with `heuristic`."),
    ]
    moves: Annotated[int, about("The slides that changed the board, less any that were undone.")]
    judged: Annotated[int, about("How many of those were judged: all, but for those among very large tiles.")]
    accuracy: Annotated[float | None, about("From 0 to 100. Null if no judged move had a choice of slides.")]
    luck: Annotated[
        float | None, about("How kind the new tiles were, in standard deviations. Null if the game had an undo.")
    ]
    inaccuracies: Annotated[int, about("How many moves were judged so.")]
    mistakes: Annotated[int, about("How many moves were judged so.")]
    blunders: Annotated[int, about("How many moves were judged so.")]
    worst: Annotated[list[JudgedShape], about("Up to 10 of the moves that have a judgement, worst first.")]


class AnalysisPendingShape(Struct):
    """The analysis is being worked out. Ask again."""

    game: GameId
    retry_after_ms: Annotated[int, about("How long to wait first.")]


class GameAccuracyShape(Struct):
    """How well one game was played."""

    game: GameId
    duel: Annotated[UUID | None, about("The id of its duel, or null.")]
    size: Annotated[int, about("The board's width and height.")]
    at: Annotated[Timestamp, about("When the game ended.")]
    accuracy: Annotated[float | None, about("As in its analysis. Null too while it is `pending`.")]
    pending: Annotated[bool, about("Whether it is still being worked out.")]


def show_analysis(game_id: UUID, model: str, totals: Totals) -> AnalysisShape:
    return msgspec.convert({"game": game_id, **msgspec.to_builtins(Analysis.of(model, totals))}, AnalysisShape)


def show_judged(move: Judged) -> JudgedShape:
    return JudgedShape(*msgspec.structs.astuple(move))


def show_accuracy(game: Game, totals: Totals | None) -> GameAccuracyShape:
    accuracy = Analysis.of(model_for(game.size).name, totals).accuracy if totals else None
    ended_at = stamp(game.finished_at or game.created_at)
    return GameAccuracyShape(game.id, game.duel_id, game.size, ended_at, accuracy, pending=totals is None)
