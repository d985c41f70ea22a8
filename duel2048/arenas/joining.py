"""Entering an arena, under a nickname or none, and waiting in it for the next duel."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from accounts.locking import lock_player
from accounts.models import Token, User
from duel2048.arenas import names, queries, reading, rounds, standings
from duel2048.arenas.models import DUEL_KIND, Arena, Standing
from duel2048.arenas.rules import Tally, merit_of
from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.common.errors import Refused
from duel2048.common.limits import LIMITS
from duel2048.duels import creating
from duel2048.duels.reading import unfinished_duel
from duel2048.duels.seated import SeatedDuel
from duel2048.lobby import tickets
from duel2048.lobby.models import Ticket
from duel2048.lobby.shapes import WaitingShape
from duel2048.people.queries import blocks_among


def join(token: Token, arena_id: UUID, nickname: str | None = None) -> WaitingShape | SeatedDuel:
    """Take or renew a ticket, or give the account's unfinished duel."""
    arena, nickname = reading.find(arena_id), names.clean(nickname) if nickname else None
    worker_is_late = (arena.last_round_at or arena.starts_at) + rounds.WORKER_GOES_FIRST <= clock.now()
    ticket = _renew_ticket(token, arena, nickname)
    while ticket is None:
        if seated := unfinished_duel(token.user_id):
            return seated
        if worker_is_late and not arena.is_open(clock.now()):
            rounds.run_round(arena.id, rounds.WORKER_GOES_FIRST)
        ticket = _issue_ticket(token, arena, nickname)
    ran = worker_is_late and rounds.run_round(arena.id, rounds.WORKER_GOES_FIRST)
    return (unfinished_duel(token.user_id) if ran else None) or tickets.show_waiting(ticket, arena.mode)


def _renew_ticket(token: Token, arena: Arena, nickname: str | None) -> Ticket | None:
    """All who wait for the start keep asking, so a request that changes nothing else takes no account's lock."""
    user, now = token.user, clock.now()
    if not arena.is_open(now) or user.bot != arena.bots or _is_blocked(arena, user):
        return None
    if nickname and not arena.standings.filter(Q(nickname=nickname) | Q(nickname_given=nickname), user=user).exists():
        return None
    if arena.in_rounds and arena.system.eliminates and arena.standings.filter(user=user, out=True).exists():
        return None
    return tickets.renew(user, arena.id, now)


@transaction.atomic
def _issue_ticket(token: Token, arena: Arena, nickname: str | None) -> Ticket | None:
    user, now = lock_player(token.user_id)
    if creating.busy_among(user.id):
        return None
    standing = next(iter(queries.standing_in(arena.id, user.id)), None)
    _require_welcome(arena, user, standing, now)
    if _is_blocked(arena, user):
        raise Refused("forbidden", "The host does not let you enter this arena.")
    # In rounds a missed duel is a walkover already, and a wait would cost the next round too.
    ticket = tickets.issue(user, None if arena.in_rounds else DUEL_KIND, now, arena_id=arena.id)
    standing = standing or _enter(arena.id, user, now)
    if not standing.shown:  # a ban has run out a moment ago
        standings.player_changed(user, now)
    if nickname and nickname not in (standing.nickname, standing.nickname_given):
        standings.raise_versions([arena.id])
        names.require_free(arena, user.id, nickname)
        standing.nickname_given = nickname
        names.store(standing, nickname)
    return ticket


def _is_blocked(arena: Arena, user: User) -> bool:
    return (arena.host_id, user.id) in blocks_among(keys([arena.host_id, user.id]))


def _require_welcome(arena: Arena, user: User, standing: Standing | None, now: datetime) -> None:
    if standing and standing.removed:
        raise Refused("forbidden", "The host has removed you from this arena.")
    if not arena.is_open(now):
        raise Refused("arena_closed")
    if standing and standing.is_out_of(arena, now):
        raise Refused("arena_closed", "You are out of this tournament.")
    if not standing and arena.is_too_late_to_enter(now):
        raise Refused("arena_closed", "It is too late to enter this tournament.")
    if not standing and arena.entry_closed:
        raise Refused("arena_closed", "The host has closed entry.")
    if user.bot != arena.bots:
        raise Refused("forbidden", f"This arena is for {'bots' if arena.bots else 'people, not bots'}.")


def _enter(arena_id: UUID, user: User, now: datetime) -> Standing:
    arena = reading.find(arena_id, lock=True)
    _require_welcome(arena, user, None, now)
    number = arena.standings.count()
    if number >= LIMITS.players_per_arena:
        raise Refused("limit_reached", f"The arena is full: {LIMITS.players_per_arena} players have entered.")
    if arena.in_rounds and arena.standings.exclude(removed=True, seed=None).count() >= arena.system.most_players:
        raise Refused("limit_reached", f"The tournament is full: it takes {arena.system.most_players} players.")
    names.make_way(user, [arena.id])
    merit = merit_of(Tally(), number)
    return Standing.objects.create(arena=arena, user=user, entered_at=now, number=number, merit=merit)
