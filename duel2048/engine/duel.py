"""What a duel adds to two games: the pace rule, and who wins."""

from typing import Literal, NamedTuple, TypeAlias

from duel2048.engine.board import is_stuck
from duel2048.engine.game import Game

Reason: TypeAlias = Literal["tile", "time", "stuck", "resigned", "left", "no_show"]

FEWEST_MOVES = 10  # by each player, for a duel to count as played


class Verdict(NamedTuple):
    reason: Reason
    winner: int | None  # 0 or 1; None for a draw or an aborted duel


def pace_wait_ms(seq: int, ms_since_start: int, pace: int) -> int:
    """How much longer input `seq` must wait for `seq <= pace + pace * seconds`. A pace of 0 is no rule."""
    if not pace:
        return 0
    allowed_at = -((pace - seq) * 1000 // pace)
    return max(0, allowed_at - ms_since_start)


def judge(first: Game, second: Game, *, out_of_time: bool) -> Verdict | None:
    """The duel's verdict from its boards and clock, or None while it goes on."""
    if first.won or second.won:
        return Verdict("tile", 0 if first.won else 1)
    leader = None if first.score == second.score else int(second.score > first.score)
    # A game that is finished before its duel is a ghost's, whose recording has run out.
    if all(is_stuck(game.board) or game.status == "finished" for game in (first, second)):
        return Verdict("stuck", leader)
    return Verdict("time", leader) if out_of_time else None
