"""A duel's game as its player should see it: with the slides that are still on their way to the server."""

from collections.abc import Sequence

from duel2048.client.board import Board
from duel2048.client.values import Game, Value
from duel2048.engine.board import Direction, best_tile


class View(Value, frozen=True):
    board: Board
    score: int
    moves: int
    legal: tuple[Direction, ...]
    whole: bool = True  # False while the last slide's tile is not known; `legal` is then empty


def view_after(game: Game, slides: Sequence[Direction]) -> View:
    """Each slide must change the board. A tile ahead is used only for a slide that has been made."""
    view = View(game.board, game.score, game.moves, game.legal)
    for number, direction in enumerate(slides if game.status == "active" else ()):
        board, gained = view.board.slide(direction)
        if board == view.board:  # another device has moved, so the server will refuse these
            break
        if number == len(game.ahead):
            return View(board, view.score + gained, view.moves + 1, (), whole=False)
        board = game.ahead[number].put_on(board)
        won = best_tile(board.packed) >= game.rules.goal
        view = View(board, view.score + gained, view.moves + 1, () if won else board.legal)
    return view
