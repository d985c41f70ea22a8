"""Clearing what nobody can come back to. Each step is a short transaction, and runs may overlap."""

import logging
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.locking import lock_accounts
from accounts.models import Grant, Token, User
from duel2048.arenas.models import Standing
from duel2048.common import clock
from duel2048.duels.models import Seat
from duel2048.games.models import Game
from duel2048.gateway.models import OpenSocket
from duel2048.lifecycle import personal
from duel2048.lobby.models import Invite, Ticket
from duel2048.oidc import identities
from leaderboard.models import Result
from leaderboard.personal import on_a_board

GUEST_IDLE = timedelta(days=90)
# Until then, an old link says what became of its invite.
INVITE_KEPT = timedelta(days=7)
BATCH = 100
# What one run leaves waits for the next, so a backlog never holds a worker for long.
MOST_SECONDS = 30

logger = logging.getLogger(__name__)


def clear() -> None:
    now, stop_at = clock.now(), time.monotonic() + MOST_SECONDS
    _mark_guests_with_sockets(now)
    for dead in (
        Ticket.objects.filter(expires_at__lt=now),
        Invite.objects.filter(expires_at__lt=now - INVITE_KEPT),
        Grant.objects.filter(expires_at__lt=now),
        identities.no_longer_needed(),
        Session.objects.filter(expire_date__lt=now),
    ):
        for batch in _batches(dead, stop_at):
            with transaction.atomic():
                free = dead.filter(pk__in=batch).select_for_update(skip_locked=True)
                dead.filter(pk__in=list(free.values_list("pk", flat=True))).delete()
    for batch in _batches(User.objects.filter(Exists(_solo_games()), deleted=True), stop_at):
        for user_id in batch:
            personal.delete_solo_games(user_id)
    idle = _batches(_idle_guests(now), stop_at)
    if cleared := sum(_clear_guest(user_id, now) for batch in idle for user_id in batch):
        logger.info("Cleared %d idle guests.", cleared)


def _mark_guests_with_sockets(now: datetime) -> None:
    """A socket's token is marked as used only when it opens, and a socket can stay open for months."""
    connected = OpenSocket.objects.filter(process__alive_until__gt=now).values("user_id")
    unmarked = Token.objects.filter(user__in=connected, user__guest=True, last_used_at__lt=now - timedelta(days=1))
    unmarked.update(last_used_at=now)


def _idle_guests(now: datetime) -> QuerySet[User]:
    since, guest = now - GUEST_IDLE, OuterRef("pk")
    return User.objects.filter(
        ~Exists(Token.objects.filter(user=guest, last_used_at__gte=since)),
        ~Exists(Seat.objects.filter(user=guest)),
        ~Exists(Standing.objects.filter(user=guest, seed__isnull=False)),  # a tournament's rounds name them
        ~Exists(_solo_games().filter(Q(created_at__gte=since) | Q(last_input_at__gte=since))),
        ~on_a_board(),
        # A result that a moderator has hidden is on no board, but can be restored.
        ~Exists(Result.objects.filter(player=guest)),
        guest=True,
        deleted=False,
        created_at__lt=since,
    ).exclude(banned_until__gte=since)


def _solo_games() -> QuerySet[Game]:
    return Game.objects.filter(player=OuterRef("pk"), duel_id=None)


@transaction.atomic
def _clear_guest(user_id: UUID, now: datetime) -> bool:
    guest = lock_accounts([user_id]).get(user_id)
    # A guest who returns this very moment has either marked the token by now, or will find it gone.
    list(Token.objects.filter(user_id=user_id).select_for_update())
    if guest is None or not _idle_guests(now).filter(id=user_id).exists():
        return False
    guest.delete()
    return True


def _batches(rows: QuerySet[Any], stop_at: float) -> Iterator[list[Any]]:
    keys = after = rows.order_by("pk").values_list("pk", flat=True)
    while time.monotonic() < stop_at and (batch := list(after[:BATCH])):
        yield batch
        after = keys.filter(pk__gt=batch[-1])
