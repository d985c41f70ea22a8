from uuid import UUID

from duel2048.duels.finishing import Ending, finish
from duel2048.duels.locking import locked
from duel2048.duels.models import Duel
from duel2048.duels.seated import SeatedDuel
from duel2048.engine.duel import Verdict


def resign(duel_id: UUID, user_id: UUID) -> SeatedDuel:
    """An active duel goes to the opponent, and a waiting one is aborted. Safe to repeat."""
    with locked(duel_id) as seated:
        seat = seated.seat_of(user_id)
        if seated.duel.status == Duel.Status.WAITING:
            seat.aborted = True
            finish(Ending(seated, Verdict("left", None)))
        elif seated.duel.status == Duel.Status.ACTIVE:
            finish(Ending(seated, Verdict("resigned", seated.opponent_of(seat).side)))
        return seated
