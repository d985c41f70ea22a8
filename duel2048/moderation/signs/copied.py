"""Whether a daily game follows another on the same tiles, move for move."""

from collections.abc import Sequence
from hashlib import sha256
from uuid import UUID

from duel2048.engine.analysis.results import Move
from duel2048.engine.board import legal_slides
from duel2048.moderation.signs import Finding

SHARED_MOVES = 150
FEWEST_FREE_MOVES = 15
LONGEST_PATTERN = 3


def line_of(seed: bytes, moves: Sequence[Move]) -> UUID | None:
    """The same for games that stand alike after `SHARED_MOVES`, whatever blocked slides they were padded with."""
    if len(moves) <= SHARED_MOVES:
        return None
    reached = moves[SHARED_MOVES]
    return UUID(bytes=sha256(seed + reached.board + b"%d" % reached.score).digest()[:16])


def copies(moves: Sequence[Move], earlier: Sequence[Move]) -> Finding | None:
    shared = [one for one, other in zip(moves, earlier, strict=False) if _is_same(one, other)]
    # A few moves may have been made in another order.
    if len(shared) < 0.9 * SHARED_MOVES or _free_moves(shared) < FEWEST_FREE_MOVES:
        return None
    return Finding(
        f"{len(shared):,} of this daily game's {len(moves):,} moves repeat an earlier game on the same tiles: the "
        "same slide, on the same board. Two people's games part within the first few moves."
    )


def _is_same(one: Move, other: Move) -> bool:
    return (one.board, one.action) == (other.board, other.action)


def _free_moves(moves: Sequence[Move]) -> int:
    """How many moves no fixed habit explains. All who press the keys in a circle play the very same game."""
    actions, legal = [move.action for move in moves], [tuple(legal_slides(move.board)) for move in moves]

    def changes_of_mind(remembered: int) -> int:
        habits: dict[object, str] = {}
        changes = 0
        for number in range(remembered, len(moves)):
            situation = (legal[number], *actions[number - remembered : number])
            changes += habits.get(situation, actions[number]) != actions[number]
            habits[situation] = actions[number]
        return changes

    return min(map(changes_of_mind, range(LONGEST_PATTERN + 1)))
