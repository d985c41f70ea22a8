"""Entering an arena, under a nickname or none, and waiting in it for the next duel."""

from datetime import datetime
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Value

from accounts import usernames
from accounts.locking import lock_player
from accounts.models import Token, User, outline
from duel2048.arenas import reading, rounds, standings
from duel2048.arenas.models import DUEL_KIND, Arena, Standing
from duel2048.arenas.rules import Tally, merit_of
from duel2048.common import clock
from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import LIMITS
from duel2048.duels import creating
from duel2048.duels.reading import unfinished_duel
from duel2048.duels.seated import SeatedDuel
from duel2048.lobby import tickets
from duel2048.lobby.models import Ticket
from duel2048.lobby.shapes import WaitingShape


def join(token: Token, arena_id: UUID, nickname: str | None = None) -> WaitingShape | SeatedDuel:
    """Take or renew a ticket, or give the account's unfinished duel. Only a guest's nickname is kept."""
    arena = reading.find(arena_id)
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
    if not arena.is_open(now) or user.bot != arena.bots:
        return None
    if user.guest and nickname and not arena.standings.filter(user=user, nickname=nickname).exists():
        return None
    return tickets.renew(user, arena.id, now)


@transaction.atomic
def _issue_ticket(token: Token, arena: Arena, nickname: str | None) -> Ticket | None:
    user, now = lock_player(token.user_id)
    if creating.busy_among(user.id):
        return None
    standing = Standing.objects.filter(arena=arena, user=user).first()
    _require_welcome(arena, user, standing, now)
    ticket = tickets.issue(user, DUEL_KIND, now, arena_id=arena.id)
    standing = standing or _enter(arena.id, user, now)
    if not standing.shown:  # a ban has run out a moment ago
        standings.player_changed(user, now)
    if user.guest and nickname and nickname != standing.nickname:
        _give_nickname(standing, nickname)
    return ticket


def _require_welcome(arena: Arena, user: User, standing: Standing | None, now: datetime) -> None:
    if standing and standing.removed:
        raise Refused("forbidden", "The host has removed you from this arena.")
    if not arena.is_open(now):
        raise Refused("arena_closed")
    if user.bot != arena.bots:
        raise Refused("forbidden", f"This arena is for {'bots' if arena.bots else 'people, not bots'}.")


def _enter(arena_id: UUID, user: User, now: datetime) -> Standing:
    arena = reading.find(arena_id, lock=True)
    _require_welcome(arena, user, None, now)
    number = arena.standings.count()
    if number >= LIMITS.players_per_arena:
        raise Refused("limit_reached", f"The arena is full: {LIMITS.players_per_arena} players have entered.")
    merit = merit_of(Tally(), number)
    return Standing.objects.create(arena=arena, user=user, entered_at=now, number=number, merit=merit)


def _give_nickname(standing: Standing, nickname: str) -> None:
    """It may read like no other name in the arena. Elsewhere on the server, another player may well be called so."""
    try:
        usernames.validate_username(nickname)
    except ValidationError as error:
        raise invalid("nickname", *error.messages) from None
    standings.raise_versions([standing.arena_id])
    others = Standing.objects.filter(arena_id=standing.arena_id).exclude(id=standing.id)
    names = [standing.arena.host.username or ""]
    for column in ("nickname", "user__username"):
        alike = others.alias(outline=outline(column)).filter(outline=outline(Value(nickname)))
        names += alike.values_list(column, flat=True)
    if any(len(name) == len(nickname) and usernames.read_alike(nickname, name) for name in names):
        raise Refused("username_taken", "Someone in this arena has that name, or one that reads like it.")
    standing.nickname = nickname
    standing.save(update_fields=["nickname"])
