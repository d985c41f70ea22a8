"""What a solo game can undo to. It is stored once per chunk, and brought up to date by replaying the tail."""

import struct
from itertools import starmap

from duel2048.engine import game as engine
from duel2048.engine.game import Position
from duel2048.games import log
from duel2048.games.models import Game, UndoStack
from duel2048.games.state import rules_of


def _position(row: Game) -> struct.Struct:
    return struct.Struct(f">{row.size**2}sII")


def load(row: Game) -> tuple[Position, ...]:
    packed = UndoStack.objects.filter(game=row).values_list("positions", flat=True).first()
    if packed is None:
        game = engine.new_game(bytes(row.seed), rules=rules_of(row))
    else:
        *earlier, present = map(Position._make, _position(row).iter_unpack(packed))
        game = engine.Game(
            bytes(row.seed), False, *present, undos_left=len(earlier), history=tuple(earlier), rules=rules_of(row)
        )
    # Only positions matter here, and a game that has won never pauses.
    game = game._replace(won=True)
    for action, _ in log.unpack(bytes(row.tail)):
        if action != "continue":
            game, _step = engine.play(game, action)
    return game.history


def save(row: Game, game: engine.Game) -> None:
    positions = (*game.history, Position(game.board, game.score, game.next_tile))
    stack = UndoStack(game=row, positions=b"".join(starmap(_position(row).pack, positions)))
    stack.save()


def discard(row: Game) -> None:
    UndoStack.objects.filter(game=row).delete()
