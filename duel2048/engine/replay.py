"""Playing a replay again, to see whether it gives the result that it claims.

>>> from duel2048.engine.game import new_game
>>> seed = bytes(32)
>>> board = play(new_game(seed), "down")[0].board
>>> replay = Replay(seed, tiles.commitment(seed), ("down",), score=4000, board=board)
>>> [game.moves for game, step in playback(replay)]
[0, 1]
>>> [fault.part for fault in check(replay)]
['score']
"""

from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from duel2048.engine import tiles
from duel2048.engine.board import Board, size_of, to_rows
from duel2048.engine.game import ACTIONS, Game, IllegalAction, Refusal, Step, play
from duel2048.engine.rules import SOLO, Rules
from duel2048.engine.tiles import Spawn

Part: TypeAlias = Literal["commitment", "action", "spawn", "score", "board"]

_WHY: dict[Refusal, str] = {
    "game_over": "the game was already over",
    "not_allowed_in_duel": "a duel does not allow it",
    "paused": 'the game was paused at its win, where only "continue" is allowed',
    "nothing_to_undo": "there was nothing to undo",
    "not_paused": "the game was not paused",
}


class Replay(NamedTuple):
    seed: bytes | None
    commitment: str
    actions: tuple[str, ...]
    score: int
    board: Board
    in_duel: bool = False
    # Needed where there is no seed: the two opening tiles, then a tile or None for each action.
    spawns: tuple[Spawn | None, ...] | None = None
    rules: Rules = SOLO
    tiles_ahead: int = 0  # how many its duel told each person
    game: str | None = None  # its id, which nothing checks


class Fault(Exception):
    """One thing that is wrong with a replay. `part` says which, and the message says how."""

    def __init__(self, part: Part, message: str) -> None:
        super().__init__(message)
        self.part = part


def check(replay: Replay) -> list[Fault]:
    """What is wrong with a replay: nothing, if its result is the one that its actions give."""
    if replay.seed is not None and (actual := tiles.commitment(replay.seed)) != replay.commitment:
        return [Fault("commitment", f"the commitment is wrong: the seed's SHA-256 is {actual}")]
    try:
        game, _ = deque(playback(replay), maxlen=1)[0]
    except Fault as fault:
        return [fault]
    faults = []
    if game.score != replay.score:
        faults.append(Fault("score", f"the score is wrong: play gives {game.score}, not {replay.score}"))
    if game.board != replay.board:
        played, claimed = _written(game.board), _written(replay.board)
        faults.append(Fault("board", f"the board is wrong: play gives {played}, not {claimed}"))
    return faults


def playback(replay: Replay) -> Iterator[tuple[Game, Step | None]]:
    """The opening, then the game after each action with its step. Raises Fault where play cannot go on."""
    dealer = _Dealer(replay)
    seed, board = replay.seed or b"", bytes(replay.rules.size**2)
    for number in range(tiles.OPENING_TILES):
        board = tiles.add_tile(board, dealer.draw(seed, number, board))
    game = Game(seed, replay.in_duel, board, rules=replay.rules)
    yield game, None
    for seq, action in enumerate(replay.actions, start=1):
        if action not in ACTIONS:
            raise Fault("action", f"action {seq} is wrong: {action[:20]!a} is not one of {', '.join(ACTIONS)}")
        try:
            game, step = play(game, action, dealer.draw)
        except IllegalAction as refusal:
            raise Fault("action", f'action {seq}, "{action}", is wrong: {_WHY[refusal.code]}') from None
        if step.spawn is None:
            dealer.skip()
        yield game, step


class _Dealer:
    """Gives tiles from the seed, or else from the replay's `spawns` as far as the rules allow them."""

    def __init__(self, replay: Replay) -> None:
        self._spawns, self._taken = replay.spawns, 0
        self._values: dict[int, int] = {}
        self._drawn: dict[tuple[int, Board], Spawn] = {}

    def draw(self, seed: bytes, number: int, board: Board) -> Spawn:
        if self._spawns is None:
            return tiles.draw(seed, number, board)
        spawn = self._take()
        if spawn is None:
            raise self._fault("is null, but a tile is due")
        if seed and spawn != tiles.draw(seed, number, board):
            raise self._fault("is not the one that the seed gives")
        if board[spawn.row * size_of(board) + spawn.col]:
            raise self._fault("is on a cell that is not empty")
        same_value = self._values.setdefault(number, spawn.value) == spawn.value
        if not same_value or self._drawn.setdefault((number, board), spawn) != spawn:
            raise self._fault("differs from the one drawn before an undo")
        return spawn

    def skip(self) -> None:
        if self._take() is not None:
            raise self._fault("is there, but no tile is due")

    def _take(self) -> Spawn | None:
        self._taken += 1
        return self._spawns[self._taken - 1] if self._spawns else None

    def _fault(self, how: str) -> Fault:
        seq = self._taken - tiles.OPENING_TILES
        which = f"the spawn for action {seq}" if seq > 0 else f"opening spawn {self._taken}"
        return Fault("spawn", f"{which} {how}")


def _written(board: Board) -> str:
    return " / ".join(" ".join(map(str, row)) for row in to_rows(board))
