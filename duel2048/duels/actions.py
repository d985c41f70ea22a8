"""What a player does in a duel besides moving: get ready, take that back, and resign. Each is safe to repeat."""

from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db import transaction

from duel2048.common import clock, metrics
from duel2048.common.database.rows import save_all
from duel2048.common.events.publishing import publish_events
from duel2048.duels import parts, store
from duel2048.duels.events import feed_events
from duel2048.duels.finishing import Ending, finish
from duel2048.duels.locking import locked
from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SeatedDuel
from duel2048.engine.duel import Verdict

READY_LASTS_SECONDS = 30


def get_ready(duel_id: UUID, user_id: UUID, arrived_at: datetime | None = None) -> SeatedDuel:
    """It counts from when it arrived, however long it has waited for its turn since."""
    with locked(duel_id, asked_at=arrived_at) as seated:
        seat = seated.seat_of(user_id)
        if seat.aborted and seated.duel.reason == "no_show" and arrived_at and arrived_at < seated.duel.ready_by:
            _lift_blame(seated, seat)
        if seated.duel.status != Duel.Status.WAITING:
            return seated
        renewing = seat.ready_until is not None
        seat.ready_until = clock.deadline(seated.now, READY_LASTS_SECONDS)
        if seated.opponent_of(seat).ready_until:
            _start(seated)
        if renewing:
            store.save_quietly(seated)
        else:
            store.save(seated)
        if seated.duel.status == Duel.Status.ACTIVE and seated.kind.is_listed(seated):
            publish_events(feed_events([seated]))
        return seated


def _lift_blame(seated: SeatedDuel, seat: Seat) -> None:
    """The duel was aborted while the player's `ready` waited. It stays so, as the other may have moved on."""
    seat.aborted, seat.ready_until = False, seated.duel.ready_by
    parts.judge(seated)
    store.save(seated)
    seated.kind.parts_changed(seated)


def withdraw_ready(duel_id: UUID, user_id: UUID) -> SeatedDuel:
    with locked(duel_id) as seated:
        seat = seated.seat_of(user_id)
        if seated.duel.status == Duel.Status.WAITING and seat.ready_until:
            seat.ready_until = None
            store.save(seated)
        return seated


def _start(seated: SeatedDuel) -> None:
    duel = seated.duel
    duel.status = Duel.Status.ACTIVE
    duel.starts_at = clock.deadline(seated.now, settings.COUNTDOWN_SECONDS)
    assert duel.seconds
    duel.ends_at = clock.deadline(duel.starts_at, duel.seconds)
    games = [seat.game for seat in seated.seats]
    for game in games:
        game.starts_at, game.ends_at = duel.starts_at, duel.ends_at
    save_all(games, ("starts_at", "ends_at"))
    transaction.on_commit(metrics.DUELS_STARTED.inc)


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
