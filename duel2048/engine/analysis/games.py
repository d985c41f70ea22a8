"""Analysing a whole game, at once or a slice at a time. Either way, its memory does not grow with the game."""

from collections import deque
from collections.abc import Iterable
from typing import Self, cast

from msgspec import Struct, structs

from duel2048.engine.analysis.judging import judge
from duel2048.engine.analysis.models import model_for
from duel2048.engine.analysis.results import Analysis, Judged, Move, Totals
from duel2048.engine.board import Board, Direction
from duel2048.engine.game import UNDO_LIMIT, Action, Game, Position, Step, play
from duel2048.engine.replay import Replay, playback

MOVES_HELD = 1024


class Progress(Struct):
    """How far an analysis has come. It can be stored, and taken up by another process."""

    seq: int
    board: Board
    score: int
    next_tile: int
    winning_tile: int | None
    recent: list[Move]  # not yet judged, since an undo could take them back
    totals: Totals  # of the moves before those

    @classmethod
    def at_start(cls, game: Game) -> Self:
        return cls(0, game.board, 0, game.next_tile, game.rules.goal if game.in_duel else None, [], Totals())

    def play(self, seed: bytes, actions: Iterable[Action]) -> None:
        """Follow further inputs of a game that is known to be sound."""
        first = self.next_tile - len(self.recent)
        earlier = (Position(move.board, move.score, number) for number, move in enumerate(self.recent, first))
        history = tuple(deque(earlier, UNDO_LIMIT))
        # Only positions matter here, and a game that has won never pauses.
        game = Game(
            seed, False, self.board, self.score, self.next_tile, self.seq,
            won=True, undos_left=len(history), history=history,
        )  # fmt: skip
        for action in actions:
            if action == "continue":
                game, step = game._replace(seq=game.seq + 1), Step(game.seq + 1, action, moved=False)
            else:
                game, step = play(game, action)
            self.follow(game, step)

    def follow(self, game: Game, step: Step) -> None:
        if step.spawn:
            self.recent.append(Move(step.seq, self.board, self.score, cast(Direction, step.action), step.spawn))
        elif step.action == "undo":
            self.recent.pop()
            self.totals.luck = None
        self.seq, self.board, self.score, self.next_tile = game.seq, game.board, game.score, game.next_tile

    def judge_settled(self) -> list[Judged]:
        """Judge the moves that no undo can reach."""
        settled, self.recent = self.recent[:-UNDO_LIMIT], self.recent[-UNDO_LIMIT:]
        return judge(settled, self.totals, self.winning_tile)

    def conclude(self) -> tuple[list[Judged], Totals]:
        """The rest of the moves, and the totals, if the game ends here. It can still be followed further."""
        totals = structs.replace(self.totals)
        return judge(self.recent, totals, self.winning_tile), totals


def totals_of(replay: Replay) -> Totals:
    """Raises Fault where the replay's actions cannot be played."""
    steps = playback(replay)
    progress = Progress.at_start(next(steps)[0])
    for game, step in steps:
        assert step is not None
        progress.follow(game, step)
        if len(progress.recent) >= MOVES_HELD:
            progress.judge_settled()
    return progress.conclude()[1]


def analyse(replay: Replay) -> Analysis:
    return Analysis.of(model_for(replay.rules.size).name, totals_of(replay))
