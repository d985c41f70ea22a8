"""Whether a duel was played and, if not, which of its players did their part."""

from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SeatedDuel
from duel2048.engine.duel import FEWEST_MOVES


def judge(seated: SeatedDuel) -> None:
    """Fill in the duel's `played` and each seat's `part`, once the rest of its ending is known."""
    duel = seated.duel
    duel.played = duel.reason == "tile" or all(seat.game.moves >= FEWEST_MOVES for seat in seated.seats)
    for seat in seated.seats:
        seat.part = _part_of(seat, seated)


def _part_of(seat: Seat, seated: SeatedDuel) -> Seat.Part:
    duel = seated.duel
    if duel.played:
        return Seat.Part.DONE
    if duel.interrupted:
        return Seat.Part.NEITHER
    if duel.status == Duel.Status.ABORTED:
        if seat.aborted:
            return Seat.Part.FAILED
        return Seat.Part.DONE if seat.ready_until and seated.opponent_of(seat).aborted else Seat.Part.NEITHER
    done = seat.user_id == duel.winner_id if duel.reason == "resigned" else seat.game.moves >= FEWEST_MOVES
    return Seat.Part.DONE if done else Seat.Part.FAILED
