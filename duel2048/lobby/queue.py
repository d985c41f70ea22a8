"""Quick match. A ticket is committed before it looks for a partner, so two that come at once still meet."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from accounts.locking import can_play, lock_accounts, lock_player
from accounts.models import Token
from duel2048.common import clock
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys, keys
from duel2048.common.errors import Refused
from duel2048.duels import creating, reading, terms
from duel2048.duels.models import Duel
from duel2048.duels.seated import SeatedDuel
from duel2048.engine.board import SIZE
from duel2048.engine.modes import CLASSIC, MODES
from duel2048.lobby import aborts, pairing, searching, tickets
from duel2048.lobby.entering import enter
from duel2048.lobby.models import Ticket
from duel2048.people import blocks

# A partner can be taken between being chosen and being locked. After this many, the sweep tries instead.
ATTEMPTS = 3
PAIRED_PER_SWEEP = 100


def join(token: Token, mode: str | None = None) -> Ticket | SeatedDuel:
    """Take or renew a ticket, or give the account's unfinished duel. A client that names no mode gets only size 4."""
    place = _place(token, mode or CLASSIC)
    if mode is None and isinstance(place, SeatedDuel) and place.duel.size != SIZE:
        raise Refused("player_busy", "You are in an unfinished duel, on a board of another size.")
    return place


def leave(token: Token) -> SeatedDuel | None:
    """Drop the ticket. Gives the account's unfinished duel if it is too late."""
    with transaction.atomic():
        lock_accounts([token.user_id])
        tickets.drop([token.user_id])
    return reading.unfinished_duel(token.user_id)


def lengths(*, bots: bool) -> dict[str, int]:
    """How many wait in each mode's queue."""
    waiting = Ticket.objects.filter(arena=None, bot=bots, expires_at__gt=clock.now())
    return dict.fromkeys(MODES, 0) | dict(waiting.values_list("mode").annotate(Count("pk")))


def others_beside(ticket: Ticket, now: datetime) -> int:
    """How many more wait in the same queue."""
    count: int = _count_beside(ticket.user_id, ticket.mode, ticket.arena_id, ticket.bot, now)[0]
    return count


@queries.column(queries.COUNT)
def _count_beside(user_id: UUID, mode: str, arena_id: UUID | None, bot: bool, now: datetime) -> QuerySet[Ticket]:
    # A ticket has a mode or an arena, never both.
    return _in_queue(mode, bot, now).filter(Q(arena=None) | Q(arena=arena_id)).exclude(pk=user_id)


def _in_queue(mode: str, bot: bool, now: datetime) -> QuerySet[Ticket]:
    return Ticket.objects.filter(mode=mode, bot=bot, expires_at__gt=now)


def pair_waiting() -> None:
    """Pair those whom waiting has brought within reach of each other."""
    now = clock.now()
    tickets.drop_lapsed(now)
    paired: set[UUID] = set()
    for ticket in _longest_waiting(now):
        if ticket.user_id not in paired and isinstance(seated := _find_match(ticket), SeatedDuel):
            paired.update(seat.user_id for seat in seated.seats)


@queries.objects()
def _longest_waiting(now: datetime) -> QuerySet[Ticket]:
    return Ticket.objects.filter(arena=None, expires_at__gt=now).order_by("queued_at")[:PAIRED_PER_SWEEP]


def _place(token: Token, mode: str) -> Ticket | SeatedDuel:
    while True:
        if ticket := _take_ticket(token.user_id, token.id, mode):
            return _find_match(ticket) or reading.unfinished_duel(token.user_id) or ticket
        if seated := reading.unfinished_duel(token.user_id):
            return seated


@transaction.atomic
def _take_ticket(user_id: UUID, token_id: UUID, mode: str) -> Ticket | None:
    user, now = lock_player(user_id)
    if creating.busy_among(user_id):
        return None
    return tickets.take(user, token_id, now, rating=user.rating, mode=mode)


def _find_match(ticket: Ticket) -> SeatedDuel | Ticket | None:
    """The new duel, or the ticket if it must wait, or None if it has gone meanwhile."""
    avoided = keys([ticket.user_id, *_kept_from(ticket.user_id, clock.now() - aborts.KEPT_APART)])
    with searching.in_turn(ticket):
        for _ in range(ATTEMPTS):
            now = clock.now()
            found = _own_and_candidates(ticket.user_id, ticket.mode, ticket.bot, ticket.rating, avoided, now)
            if ticket not in found:
                return None
            partner = pairing.choose(ticket, (other for other in found if other != ticket), now)
            if partner is None:
                return ticket
            if seated := _match(partner.user_id, ticket.user_id):
                return seated
    return ticket if tickets.held_by(ticket.user_id) else None


@queries.column("other_id")
def _kept_from(user_id: UUID, since: datetime) -> QuerySet[Any]:
    return blocks.apart_from(user_id).union(aborts.parted_from(user_id, since), all=True)


@queries.objects()
def _own_and_candidates(
    user_id: UUID, mode: str, bot: bool, rating: int, avoided: Keys, now: datetime
) -> QuerySet[Ticket]:
    """The candidates are the nearest rating on each side and the longest wait: index probes, however long the queue."""
    others = _in_queue(mode, bot, now).filter(arena=None).exclude(user__among=avoided).values("pk")
    above = others.filter(rating__gte=rating).order_by("rating", "queued_at")
    below = others.filter(rating__lt=rating).order_by("-rating", "-queued_at")
    longest = others.order_by("queued_at")
    chosen = Q(pk=user_id) | Q(pk=above[:1]) | Q(pk=below[:1]) | Q(pk=longest[:1])
    return Ticket.objects.filter(chosen).order_by("-rating")


@transaction.atomic
def _match(first_id: UUID, second_id: UUID) -> SeatedDuel | None:
    users = lock_accounts([first_id, second_id])
    now = clock.database_now()
    held = [ticket for ticket in tickets.held_by(*users) if ticket.arena_id is None and ticket.expires_at > now]
    held.sort(key=lambda ticket: (ticket.queued_at, ticket.user_id != first_id))
    # A ban, or being marked as a bot, can come after a ticket was taken.
    void = [t.pk for t in held if t.bot != users[t.user_id].bot or not can_play(users[t.user_id], now)]
    if void:
        Ticket.objects.filter(pk__in=void).delete()
    if void or len(held) < 2 or held[0].mode != held[1].mode or blocks.between(first_id, second_id):
        return None
    first, second = (creating.Entrant(users[ticket.user_id], ticket.token_id) for ticket in held)
    return enter(first, second, Duel.Kind.QUICK, terms.choose(held[0].mode), now)
