"""Asking for a rematch, and taking that back or turning it down. Each gives the old duel."""

from uuid import UUID

from accounts.locking import require_player
from duel2048.common.errors import Refused
from duel2048.duels import creating, offers, reading
from duel2048.duels.locking import locked
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.terms import terms_of
from duel2048.lobby.entering import enter


def offer(duel_id: UUID, user_id: UUID) -> SeatedDuel:
    reading.settle_overdue_of(user_id)
    with locked(duel_id) as seated:
        seat = seated.seat_of(user_id)
        if seated.duel.next_id:
            return seated
        require_player(seat.user, seated.now)
        if seat.wants_rematch and not seated.duel.rematch_until:  # a repeat of an offer that has been closed
            return seated
        _require_open(seated)
        # The opponent cannot be busy and still want it, since entering a duel withdraws an offer.
        opponent = seated.opponent_of(seat)
        busy = creating.busy_among(user_id) if opponent.automatic else creating.busy_among(user_id, opponent.user_id)
        if user_id in busy:
            raise Refused("player_busy")
        if opponent.wants_rematch or seated.kind.rematch == "at_once":
            first, second = (creating.Entrant(seat.user, seat.automatic, seat.recording) for seat in seated.seats)
            (again,) = enter([(first, second)], seated.kind, terms_of(seated.duel), seated.now, previous=seated)
            offers.agree(seated, again.duel.id)
        elif busy:
            seat.wants_rematch = True
            offers.close(seated)
        else:
            offers.set_offer(seated, seat, wanted=True)
        return seated


def withdraw_or_decline(duel_id: UUID, user_id: UUID) -> SeatedDuel:
    with locked(duel_id) as seated:
        seat = seated.seat_of(user_id)
        if seated.duel.next_id or seated.duel.rematch_declined_by:
            return seated
        _require_open(seated)
        if seated.opponent_of(seat).wants_rematch:
            offers.decline(seated, seat)
        else:
            offers.set_offer(seated, seat, wanted=False)
        return seated


def _require_open(seated: SeatedDuel) -> None:
    if not seated.duel.over:
        raise Refused("not_finished", "A rematch can be offered once the duel is over.")
    if not seated.rematch_open:
        raise Refused("duel_closed", "A rematch can no longer be offered.")
