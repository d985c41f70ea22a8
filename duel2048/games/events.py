"""Telling of a game's change: its owner hears the whole game, and others in its duel only the progress."""

from typing import Annotated
from uuid import UUID

from msgspec import Struct

from duel2048.common.about import about
from duel2048.common.events import topics
from duel2048.common.events.event import Event, Pushed, encode
from duel2048.engine.board import is_stuck
from duel2048.games.shapes import GameShape, show_game
from duel2048.games.state import GameState


class GameChangedFrame(Pushed, tag="game_changed"):
    """One of your games changed, by anything but this socket's input. Another device moved, or its duel ended."""

    game: Annotated[GameShape, about("The whole game.")]


class ProgressFrame(Pushed, tag="progress"):
    """Another player's game changed. Several moves may be merged into one frame, and the latest always comes."""

    duel: Annotated[UUID, about("The duel's id.")]
    player: Annotated[UUID, about("That player's user id.")]
    seq: Annotated[
        int, about("The inputs that the player's game has stored. Of two reports on a player, keep the higher.")
    ]
    moves: Annotated[int, about("Slides that changed the player's board.")]
    score: Annotated[int, about("The sum of the tiles made by merging.")]
    best_tile: Annotated[int, about("The highest tile on the player's board.")]
    stuck: Annotated[
        bool, about("Whether no slide changes that board. A stuck player keeps their score while the other plays on.")
    ]


def game_subject(game_id: UUID) -> str:
    return game_id.hex


def progress_subject(game_id: UUID) -> str:
    """Its rank is the game's `seq`."""
    return f"progress:{game_id.hex}"


def rank_of(seq: int, status: str) -> int:
    """Orders the states of one game: by `seq`, and at equal `seq` the finished one is later."""
    return 2 * seq + (status == "finished")


class Audience(Struct, gc=False):
    """The topics and subjects of one game's events."""

    owner: str
    subject: str
    duel: str
    progress: str


def audience_of(state: GameState) -> Audience:
    duel = topics.duel(state.duel) if state.duel else ""
    return Audience(topics.account(state.player), game_subject(state.id), duel, progress_subject(state.id))


def game_changed(state: GameState, shown: GameShape | None = None, to: Audience | None = None) -> list[Event]:
    """A caller that has the state's shape or audience already may pass them."""
    game, shown, to = state.game, shown or show_game(state), to or audience_of(state)
    changed = Event(
        to.owner, encode(GameChangedFrame(shown)), to.subject, rank_of(shown.seq, shown.status), latest_only=True
    )
    if state.duel is None or not shown.seq:
        return [changed]
    stuck = not shown.legal and is_stuck(game.board)
    progress = ProgressFrame(state.duel, state.player, shown.seq, shown.moves, shown.score, shown.best_tile, stuck)
    return [changed, Event(to.duel, encode(progress), to.progress, shown.seq, latest_only=True, skip=(to.owner,))]
