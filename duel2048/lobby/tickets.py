"""Issuing and dropping tickets, under the accounts' locks."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from accounts.models import Token, User
from duel2048.common import clock
from duel2048.common.database import sql
from duel2048.common.database.lookups import keys
from duel2048.common.database.rows import insert_all
from duel2048.common.limits import rates
from duel2048.duels import offers
from duel2048.duels.seated import SeatedDuel
from duel2048.lobby import queries
from duel2048.lobby.models import Ticket
from duel2048.lobby.shapes import WaitingShape

TICKET_SECONDS = 15
LAPSED_PER_SWEEP = 1000
COUNTED_OVER = timedelta(minutes=10)
WAIT = timedelta(minutes=1)

_DROP = "DELETE FROM lobby_ticket WHERE user_id IN ({rows}) RETURNING arena_id"


class ArenaQueues:
    """An account has one ticket, so arenas share it and `PUT /queue` with quick match. Their app sets these."""

    join: Callable[[Token, UUID, str | None], WaitingShape | SeatedDuel]  # with an arena's id and a nickname
    waiting_changed: Callable[[Iterable[UUID | None]], None]  # it may lock those arenas


arena_queues = ArenaQueues()


def held_by(*user_ids: UUID) -> list[Ticket]:
    """Lapsed ones too."""
    return queries.tickets_of(keys(user_ids))


def issue(user: User, kind: str | None, now: datetime, *, mode: str = "", arena_id: UUID | None = None) -> Ticket:
    """For a mode's queue or an arena's. Renewing keeps the time waited, and another queue starts it again.

    Whoever has left several duels of `kind` must wait. With None, nobody does.
    """
    old = next(iter(held_by(user.id)), None)
    held = old if old and old.expires_at > now else None
    if kind and held is None:
        _require_no_wait(user.id, now, kind)
    renewed = held if held and (held.mode, held.arena_id) == (mode, arena_id) else None
    offers.withdraw_all([user.id], now)
    ticket = Ticket(
        user=user,
        mode=mode,
        arena_id=arena_id,
        bot=user.bot,
        rating=user.rating,
        queued_at=renewed.queued_at if renewed else now,
        expires_at=clock.deadline(now, TICKET_SECONDS),
    )
    insert_all([ticket], replace=True)
    if not renewed:
        arena_queues.waiting_changed([arena_id, old.arena_id if old else None])
    return ticket


def renew(user: User, arena_id: UUID, now: datetime) -> Ticket | None:
    """Only one that is still held. It needs no lock: whatever ends a wait deletes the ticket."""
    expires_at = clock.deadline(now, TICKET_SECONDS)
    if Ticket.objects.filter(user=user, arena_id=arena_id, expires_at__gt=now).update(expires_at=expires_at):
        return Ticket(user=user, mode="", arena_id=arena_id, bot=user.bot, expires_at=expires_at)
    return None


def show_waiting(ticket: Ticket, mode: str) -> WaitingShape:
    (others,) = queries.count_beside(ticket.user_id, ticket.mode, ticket.arena_id, ticket.bot, clock.now())
    return WaitingShape(clock.stamp(ticket.expires_at), mode or None, ticket.arena_id, others)


def drop(user_ids: Collection[UUID]) -> None:
    dropped = sql.run_on_rows(_DROP, [(user_id,) for user_id in user_ids])
    arena_queues.waiting_changed(UUID(str(arena_id)) for (arena_id,) in dropped if arena_id)


def drop_lapsed(now: datetime) -> None:
    """It holds no account's lock, so it waits for no arena while it holds a ticket."""
    with transaction.atomic():
        free = Ticket.objects.filter(expires_at__lte=now).select_for_update(skip_locked=True)
        lapsed = dict(free.values_list("user_id", "arena_id")[:LAPSED_PER_SWEEP])
        if lapsed:
            Ticket.objects.filter(pk__in=lapsed).delete()
    arena_queues.waiting_changed(lapsed.values())


def _require_no_wait(user_id: UUID, now: datetime, kind: str) -> None:
    """So that nobody can keep others from playing by leaving duel after duel."""
    times = queries.last_leaves(user_id, now - WAIT - COUNTED_OVER, kind)
    if len(times) == queries.LEAVES_BEFORE_A_WAIT and times[0] - times[-1] <= COUNTED_OVER:
        detail = "You left, missed or did not play several duels, so wait a minute to queue."
        rates.refuse_until(times[0] + WAIT, now, detail)
