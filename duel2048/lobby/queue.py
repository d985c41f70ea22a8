"""Quick match. A ticket is committed before it looks for a partner, so two that come at once still meet."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Count

from accounts.locking import can_play, lock_accounts, lock_player
from accounts.models import Token
from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.common.errors import Refused
from duel2048.common.limits import load
from duel2048.duels import creating, reading, terms
from duel2048.duels.seated import SeatedDuel
from duel2048.engine.board import SIZE
from duel2048.engine.modes import CLASSIC, MODES
from duel2048.lobby import pairing, queries, tickets
from duel2048.lobby.entering import enter
from duel2048.lobby.kinds import QUICK
from duel2048.lobby.models import Ticket
from duel2048.people import ties

# A partner can be taken between being chosen and being locked. After this many, the sweep tries instead.
ATTEMPTS = 3
PAIRED_PER_SWEEP = 100
KEPT_APART = timedelta(seconds=30)  # after an aborted duel


def join(token: Token, mode: str | None = None) -> Ticket | SeatedDuel:
    """Take or renew a ticket, or give the account's unfinished duel. A client that names no mode gets only size 4."""
    found = _wait_or_meet(token, mode or CLASSIC)
    if mode is None and isinstance(found, SeatedDuel) and found.duel.size != SIZE:
        raise Refused("player_busy", "You are in an unfinished duel, on a board of another size.")
    return found


def leave(token: Token) -> SeatedDuel | None:
    """Drop the ticket. Gives the account's unfinished duel if it is too late."""
    with transaction.atomic():
        lock_accounts([token.user_id])
        tickets.drop([token.user_id])
    return reading.unfinished_duel(token.user_id)


def lengths(*, bots: bool) -> dict[str, int]:
    """How many wait in each mode's queue."""
    waiting = Ticket.objects.filter(arena_id=None, bot=bots, expires_at__gt=clock.now())
    return dict.fromkeys(MODES, 0) | dict(waiting.values_list("mode").annotate(Count("pk")))


def pair_waiting() -> None:
    """Pair those whom waiting has brought within reach of each other."""
    now = clock.now()
    tickets.drop_lapsed(now)
    if load.any_is_full():
        return
    paired: set[UUID] = set()
    for ticket in Ticket.objects.filter(arena_id=None, expires_at__gt=now).order_by("queued_at")[:PAIRED_PER_SWEEP]:
        if ticket.user_id not in paired and isinstance(seated := _find_match(ticket), SeatedDuel):
            paired.update(seat.user_id for seat in seated.seats)


def _wait_or_meet(token: Token, mode: str) -> Ticket | SeatedDuel:
    while True:
        if ticket := _issue_ticket(token.user_id, mode):
            return _find_match(ticket) or reading.unfinished_duel(token.user_id) or ticket
        if seated := reading.unfinished_duel(token.user_id):
            return seated


@transaction.atomic
def _issue_ticket(user_id: UUID, mode: str) -> Ticket | None:
    user, now = lock_player(user_id)
    if creating.busy_among(user_id):
        return None
    return tickets.issue(user, QUICK.name, now, mode=mode)


def _find_match(ticket: Ticket) -> SeatedDuel | Ticket | None:
    """The new duel, or the ticket if it must wait, or None if it has gone meanwhile."""
    avoided = keys([ticket.user_id, *queries.kept_from(ticket.user_id, clock.now() - KEPT_APART)])
    with pairing.search_in_turn(ticket):
        for _ in range(ATTEMPTS):
            now = clock.now()
            found = queries.own_and_candidates(ticket.user_id, ticket.mode, ticket.bot, ticket.rating, avoided, now)
            if ticket not in found:
                return None
            partner = pairing.choose(ticket, (other for other in found if other != ticket), now)
            if partner is None:
                return ticket
            if seated := _match(partner.user_id, ticket.user_id):
                return seated
    return ticket if tickets.held_by(ticket.user_id) else None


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
    if void or len(held) < 2 or held[0].mode != held[1].mode or ties.blocked_between(first_id, second_id):
        return None
    first, second = (creating.Entrant(users[ticket.user_id]) for ticket in held)
    return enter([(first, second)], QUICK, terms.choose(held[0].mode), now)[0]
