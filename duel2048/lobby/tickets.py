"""Taking and dropping tickets, under the accounts' locks. An arena shows who waits, so each changes its version."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.db import transaction

from accounts.models import User
from duel2048.common import clock
from duel2048.duels import offers, standings
from duel2048.duels.models import Arena, Duel
from duel2048.lobby import aborts
from duel2048.lobby.models import Ticket

TICKET_SECONDS = 15
LAPSED_PER_SWEEP = 1000


def take(
    user: User, token_id: UUID, now: datetime, *, rating: int, mode: str = "", arena_id: UUID | None = None
) -> Ticket:
    """For a mode's queue or an arena's. Renewing keeps the time waited, and another queue starts it again."""
    old = Ticket.objects.filter(user=user).first()
    held = old if old and old.expires_at > now else None
    if held is None:
        aborts.require_no_wait(user.id, now, Duel.Kind.ARENA if arena_id else Duel.Kind.QUICK)
    renewed = held if held and (held.mode, held.arena_id) == (mode, arena_id) else None
    offers.withdraw_all([user.id], now)
    ticket = Ticket(
        user=user,
        token_id=token_id,
        mode=mode,
        arena_id=arena_id,
        bot=user.bot,
        rating=rating,
        queued_at=renewed.queued_at if renewed else now,
        expires_at=clock.deadline(now, TICKET_SECONDS),
    )
    ticket.save()
    if not renewed:
        standings.touch([arena_id, old.arena_id if old else None])
    return ticket


def renew(user: User, token_id: UUID, arena: Arena, now: datetime) -> Ticket | None:
    """Only one that is still held. It needs no lock: whatever ends a wait deletes the ticket."""
    expires_at = clock.deadline(now, TICKET_SECONDS)
    if Ticket.objects.filter(user=user, arena=arena, expires_at__gt=now).update(
        token_id=token_id, expires_at=expires_at
    ):
        return Ticket(user=user, token_id=token_id, mode="", arena=arena, bot=user.bot, expires_at=expires_at)
    return None


def drop(user_ids: Collection[UUID]) -> None:
    if held := dict(Ticket.objects.filter(user_id__in=user_ids).values_list("pk", "arena_id")):
        Ticket.objects.filter(pk__in=held).delete()
        standings.touch(held.values())


def drop_lapsed(now: datetime) -> None:
    """It holds no account's lock, so it waits for no arena while it holds a ticket."""
    with transaction.atomic():
        free = Ticket.objects.filter(expires_at__lte=now).select_for_update(skip_locked=True)
        lapsed = dict(free.values_list("pk", "arena_id")[:LAPSED_PER_SWEEP])
        Ticket.objects.filter(pk__in=lapsed).delete()
    standings.touch(lapsed.values())
