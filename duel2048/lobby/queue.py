"""Quick match. A ticket is committed before it looks for a partner, so two that come at once still meet."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from accounts.locking import can_play, lock_accounts, require_player
from duel2048.common import clock
from duel2048.duels import creating, offers, reading
from duel2048.duels.models import Duel
from duel2048.duels.seated import SeatedDuel
from duel2048.lobby import aborts, pairing
from duel2048.lobby.entering import enter
from duel2048.lobby.models import Ticket

TICKET_SECONDS = 15
# A partner can be taken between being chosen and being locked. After this many, the sweep tries instead.
ATTEMPTS = 3
PAIRED_PER_SWEEP = 100


def join(user_id: UUID) -> Ticket | SeatedDuel:
    """Take or renew a ticket, or give the account's unfinished duel."""
    while True:
        if seated := reading.unfinished_duel(user_id):
            return seated
        if ticket := _take_ticket(user_id):
            return _find_match(ticket) or reading.unfinished_duel(user_id) or ticket


def leave(user_id: UUID) -> SeatedDuel | None:
    """Drop the ticket. Gives the account's unfinished duel if it is too late."""
    with transaction.atomic():
        lock_accounts([user_id])
        Ticket.objects.filter(user_id=user_id).delete()
    return reading.unfinished_duel(user_id)


def pair_waiting() -> None:
    """Pair those whom waiting has brought within reach of each other."""
    now = clock.now()
    with transaction.atomic():
        lapsed = Ticket.objects.filter(expires_at__lte=now).select_for_update(skip_locked=True)
        Ticket.objects.filter(pk__in=list(lapsed.values_list("pk", flat=True)[:1000])).delete()
    paired: set[UUID] = set()
    for ticket in Ticket.objects.filter(expires_at__gt=now).order_by("queued_at")[:PAIRED_PER_SWEEP]:
        if ticket.user_id not in paired and (seated := _find_match(ticket)):
            paired.update(seat.user_id for seat in seated.seats)


@transaction.atomic
def _take_ticket(user_id: UUID) -> Ticket | None:
    account = lock_accounts([user_id]).get(user_id)
    now = clock.database_now()
    user = require_player(account, now)
    if creating.busy_among(user_id):
        return None
    held = Ticket.objects.filter(user=user, expires_at__gt=now).first()
    if held is None:
        aborts.require_no_wait(user_id, now)
    ticket = Ticket(
        user=user,
        bot=user.bot,
        rating=user.rating,
        queued_at=held.queued_at if held else now,
        expires_at=clock.deadline(now, TICKET_SECONDS),
    )
    ticket.save()
    offers.withdraw_all([user_id], now)
    return ticket


def _find_match(ticket: Ticket) -> SeatedDuel | None:
    for _ in range(ATTEMPTS):
        now = clock.now()
        partner = pairing.choose(ticket, _candidates(ticket, now), now)
        if partner is None:
            return None
        if seated := _match(partner.user_id, ticket.user_id):
            return seated
        if not Ticket.objects.filter(pk=ticket.pk).exists():
            return None
    return None


def _candidates(ticket: Ticket, now: datetime) -> list[Ticket]:
    """The nearest rating on each side and the longest wait: three index probes, however long the queue."""
    barred = [ticket.pk, *aborts.kept_from(ticket.user_id, now)]
    others = Ticket.objects.filter(bot=ticket.bot, expires_at__gt=now).exclude(pk__in=barred)
    above = others.filter(rating__gte=ticket.rating).order_by("rating", "queued_at").first()
    if above and above.rating == ticket.rating:
        return [above]
    below = others.filter(rating__lt=ticket.rating).order_by("-rating", "-queued_at").first()
    return [found for found in (above, below, others.order_by("queued_at").first()) if found]


@transaction.atomic
def _match(first_id: UUID, second_id: UUID) -> SeatedDuel | None:
    users = lock_accounts([first_id, second_id])
    now = clock.database_now()
    tickets = list(Ticket.objects.filter(user_id__in=users, expires_at__gt=now))
    tickets.sort(key=lambda ticket: (ticket.queued_at, ticket.user_id != first_id))
    # A ban, or being marked as a bot, can come after a ticket was taken.
    void = [t.pk for t in tickets if t.bot != users[t.user_id].bot or not can_play(users[t.user_id], now)]
    if void:
        Ticket.objects.filter(pk__in=void).delete()
    if void or len(tickets) < 2:
        return None
    return enter(users[tickets[0].user_id], users[tickets[1].user_id], Duel.Kind.QUICK, now)
