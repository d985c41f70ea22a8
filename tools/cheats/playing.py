"""Ways of playing, honest and not. All games advance together, so that their boards are valued in batches."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Protocol

from duel2048.engine import tiles
from duel2048.engine.board import DIRECTIONS, Board, Direction, legal_slides, slide
from duel2048.engine.evaluator.batches import batch_of
from duel2048.engine.evaluator.heuristic import Heuristic
from duel2048.engine.evaluator.lookahead import Evaluator, evaluator_for, slide_values
from duel2048.engine.game import Game, new_game, play
from duel2048.engine.strategies import Level, choose, depth_of

BLUNDERS = 0.01  # the share of a person's moves that are any slide at all
BEAM = 12


class Style(Protocol):
    def choose(self, plays: Sequence["Play"]) -> list[Direction]: ...


@dataclass(eq=False)
class Play:
    """One game. It goes on until it is stuck, or has a move for each of its times."""

    style: Style
    seed: bytes
    times_ms: list[int]
    dice: Random
    slides: list[Direction] = field(default_factory=list)
    gaps: deque[float] = field(default_factory=lambda: deque(maxlen=30))  # between the two best slides, lately
    game: Game = field(init=False)

    def __post_init__(self) -> None:
        self.game = new_game(self.seed, in_duel=True)

    def move(self, direction: Direction) -> None:
        self.game = play(self.game, direction)[0]
        self.slides.append(direction)


def play_out(plays: Sequence[Play]) -> None:
    while plays := [each for each in plays if each.game.status == "active" and len(each.slides) < len(each.times_ms)]:
        for each, direction in zip(plays, _ask([each.style for each in plays], plays), strict=True):
            each.move(direction)


def _ask(styles: Sequence[Style], plays: Sequence[Play]) -> list[Direction]:
    by_style: dict[Style, list[Play]] = defaultdict(list)
    for style, each in zip(styles, plays, strict=True):
        by_style[style].append(each)
    chosen: dict[Play, Direction] = {}
    for style, group in by_style.items():
        chosen.update(zip(group, style.choose(group), strict=True))
    return [chosen[each] for each in plays]


@dataclass(frozen=True)
class Person:
    """Thinks as a built-in strategy does, but takes its second best on this share of moves: the close ones."""

    level: Level
    slips: float

    def choose(self, plays: Sequence[Play]) -> list[Direction]:
        if self.level == "beginner":
            return [each.dice.choice(legal_slides(each.game.board)) for each in plays]
        evaluator = evaluator_for(4) if self.level == "master" else Heuristic()
        by_depth: dict[int, list[Play]] = defaultdict(list)
        for each in plays:  # nobody thinks two tiles ahead on an open board
            board = each.game.board
            by_depth[min(depth_of(self.level, board), 1 if board.count(0) > 3 else 2)].append(each)
        chosen: dict[Play, Direction] = {}
        for depth, group in by_depth.items():
            values = slide_values(evaluator, batch_of([each.game.board for each in group]), depth).T.tolist()
            chosen |= {each: self._pick(each, its_values) for each, its_values in zip(group, values, strict=True)}
        return [chosen[each] for each in plays]

    def _pick(self, each: Play, values: list[float]) -> Direction:
        legal = [(value, each.dice.random(), way) for value, way in zip(values, DIRECTIONS, strict=True)]
        ranked = sorted((option for option in legal if option[0] > float("-inf")), reverse=True)
        if len(ranked) == 1 or each.dice.random() < BLUNDERS:
            return each.dice.choice(ranked)[2]
        each.gaps.append(gap := ranked[0][0] - ranked[1][0])
        is_close = sum(other < gap for other in each.gaps) < 2 * self.slips * len(each.gaps)
        return ranked[is_close and each.dice.random() < 0.5][2]


@dataclass(frozen=True)
class Circling:
    """Presses the four keys in turn. All who do so play the very same daily game."""

    def choose(self, plays: Sequence[Play]) -> list[Direction]:
        circle: tuple[Direction, ...] = ("left", "down", "right", "up") * 2
        after = [circle[circle.index(each.slides[-1]) + 1 :] if each.slides else circle for each in plays]
        return [
            next(way for way in ways if way in legal_slides(each.game.board))
            for each, ways in zip(plays, after, strict=True)
        ]


@dataclass(frozen=True)
class Cornering:
    """Keeps to the lower left corner as guides teach, and takes the slide that merges most in two moves."""

    def choose(self, plays: Sequence[Play]) -> list[Direction]:
        return [self._pick(each.game.board, each.dice) for each in plays]

    def _pick(self, board: Board, dice: Random) -> Direction:
        def merges(way: Direction) -> tuple[float, float]:
            slid, gained = slide(board, way)
            return gained + 0.9 * max(slide(slid, "left")[1], slide(slid, "down")[1]), dice.random()

        legal, last_row = legal_slides(board), board[-4:]
        row_is_fixed = all(last_row) and all(a != b for a, b in pairwise(last_row))
        safe = [way for way in legal if way in ("left", "down") or (way == "right" and row_is_fixed)]
        return max(safe or [way for way in legal if way != "up"] or legal, key=merges)


@dataclass(frozen=True)
class Program:
    """The bot's own code."""

    level: Level

    def choose(self, plays: Sequence[Play]) -> list[Direction]:
        return [choose(self.level, each.game.board, each.dice.choice) for each in plays]


@dataclass(frozen=True)
class Seer:
    """Knows the next tiles, and takes the slide that leads to the best board with them."""

    ahead: int
    by_network: bool

    def choose(self, plays: Sequence[Play]) -> list[Direction]:
        return [self._best(each.game, evaluator_for(4) if self.by_network else Heuristic()) for each in plays]

    def _best(self, game: Game, evaluator: Evaluator) -> Direction:
        lines = [(way, *_advance(game.seed, game.next_tile, game.board, way)) for way in legal_slides(game.board)]
        for number in range(game.next_tile + 1, game.next_tile + self.ahead):
            lines = [
                (first, after, points + gained)
                for first, board, points in lines
                for after, gained in (_advance(game.seed, number, board, way) for way in legal_slides(board))
            ] or lines
        values = slide_values(evaluator, batch_of([board for _, board, _ in lines]), 0).max(axis=0)
        best: int = (values + [points * self.by_network for _, _, points in lines]).argmax()
        return lines[best][0]


@dataclass(frozen=True)
class Mixed:
    """Has help on a share of the moves, and only from a given move on, on boards with few enough empty cells."""

    helped: Style
    own: Style
    share: float = 1
    from_move: int = 0
    most_empty: int = 16

    def choose(self, plays: Sequence[Play]) -> list[Direction]:
        return _ask([self.helped if self._wants_help(each) else self.own for each in plays], plays)

    def _wants_help(self, each: Play) -> bool:
        is_time = len(each.slides) >= self.from_move and each.game.board.count(0) <= self.most_empty
        return is_time and each.dice.random() < self.share


def plan_on_known_tiles(seed: bytes, moves: int) -> list[Direction]:
    """With no evaluator: it keeps the few emptiest boards at each move."""
    beam: dict[Board, list[Direction]] = {tiles.opening(seed)[0]: []}
    for number in range(tiles.OPENING_TILES, tiles.OPENING_TILES + moves):
        lines = {_advance(seed, number, board, way)[0]: (board, way) for board in beam for way in legal_slides(board)}
        emptiest = sorted(lines, key=lambda board: -board.count(0))[:BEAM]
        beam = {board: [*beam[lines[board][0]], lines[board][1]] for board in emptiest} or beam
    return next(iter(beam.values()))


def _advance(seed: bytes, number: int, board: Board, way: Direction) -> tuple[Board, int]:
    slid, gained = slide(board, way)
    return tiles.add_tile(slid, tiles.draw(seed, number, slid)), gained
