"""Taking and dropping tickets, under the accounts' locks. An arena shows who waits, so each changes its version."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from duel2048.common import clock
from duel2048.common.database import queries, sql
from duel2048.common.database.lookups import Keys, keys
from duel2048.common.database.rows import insert_all
from duel2048.duels import offers, standings
from duel2048.duels.models import Arena, Duel
from duel2048.lobby import aborts
from duel2048.lobby.models import Ticket

TICKET_SECONDS = 15
LAPSED_PER_SWEEP = 1000

_DROP = "DELETE FROM lobby_ticket WHERE user_id IN ({rows}) RETURNING arena_id"


def held_by(*user_ids: UUID) -> list[Ticket]:
    """Lapsed ones too."""
    return _held_by(keys(user_ids))


@queries.objects()
def _held_by(user_ids: Keys) -> QuerySet[Ticket]:
    return Ticket.objects.filter(user__among=user_ids)


def take(
    user: User, token_id: UUID, now: datetime, *, rating: int, mode: str = "", arena_id: UUID | None = None
) -> Ticket:
    """For a mode's queue or an arena's. Renewing keeps the time waited, and another queue starts it again."""
    old = next(iter(held_by(user.id)), None)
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
    insert_all([ticket], replace=True)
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
    dropped = sql.run_on_rows(_DROP, [(user_id,) for user_id in user_ids])
    standings.touch(UUID(str(arena_id)) for (arena_id,) in dropped if arena_id)


def drop_lapsed(now: datetime) -> None:
    """It holds no account's lock, so it waits for no arena while it holds a ticket."""
    with transaction.atomic():
        lapsed: dict[UUID, UUID | None] = dict(_lock_lapsed(now))
        if lapsed:
            Ticket.objects.filter(pk__in=lapsed).delete()
    standings.touch(lapsed.values())


@queries.values("user_id", "arena_id")
def _lock_lapsed(now: datetime) -> QuerySet[Ticket]:
    return Ticket.objects.filter(expires_at__lte=now).select_for_update(skip_locked=True)[:LAPSED_PER_SWEEP]
