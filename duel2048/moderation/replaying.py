from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import cast

from duel2048.engine import game as engine
from duel2048.engine.analysis.results import Move
from duel2048.engine.board import Direction
from duel2048.engine.replay import Fault, Replay, playback
from duel2048.games.log import Input
from duel2048.games.models import Game
from duel2048.games.state import rules_of


def play_again(game: Game, inputs: Sequence[Input]) -> Iterator[tuple[engine.Game, engine.Step | None]]:
    """The opening, then the game after each input. A damaged log gives as much as can be played."""
    with suppress(Fault):
        yield from playback(replay_of(game, inputs))


def standing_moves(game: Game, inputs: Sequence[Input], most: int) -> list[Move]:
    """The first slides that changed the board and were not undone."""
    moves: list[Move] = []
    for (before, _), (_, step) in pairwise(play_again(game, inputs)):
        if step and step.spawn:
            moves.append(Move(step.seq, before.board, before.score, cast(Direction, step.action), step.spawn))
        elif step and step.action == "undo":
            moves.pop()
        if len(moves) == most:
            break
    return moves


def replay_of(game: Game, inputs: Sequence[Input]) -> Replay:
    """To be played, not checked: it states no result."""
    actions = tuple(entry.action for entry in inputs)
    return Replay(bytes(game.seed), "", actions, 0, b"", game.duel_id is not None, rules=rules_of(game))
