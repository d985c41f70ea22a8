"""What a host does: make, change, start and end an arena, and remove a player. Each but the first is safe to repeat."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple, TypedDict
from uuid import UUID

from django.db import transaction

from accounts.locking import lock_accounts, lock_player
from duel2048.arenas import formats, names, reading, rounds, standings, tournaments
from duel2048.arenas.models import Arena, Standing
from duel2048.common import clock
from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import LIMITS, rates
from duel2048.duels.terms import Terms
from duel2048.lobby.models import Ticket

LONGEST_MINUTES = 720
MOST_ROUNDS = 20
# More than 31 rounds of the longest duels need.
LONGEST_IN_ROUNDS = timedelta(days=7)
FARTHEST_START = timedelta(days=30)
# A form takes a while to fill in, and its clock can be behind.
STILL_NOW = timedelta(minutes=10)
NAME_RULE = f"Must be one line of 1 to {LIMITS.arena_name_chars} characters."
# Control characters, line breaks, and those that turn the text after them around.
_NOT_IN_A_NAME = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Plan(NamedTuple):
    """How an arena is to be played, and when."""

    format: str = formats.ARENA
    minutes: int | None = None
    rounds: int | None = None
    starts_at: datetime | None = None


class Changes(TypedDict, total=False):
    name: str
    starts_at: datetime | None
    minutes: int
    entry: str


def create(host_id: UUID, name: str, plan: Plan, terms: Terms, *, listed: bool, bots: bool) -> Arena:
    if not is_name(name):
        raise invalid("name", NAME_RULE)
    arena = Arena(name=name, format=plan.format, rounds_asked=plan.rounds, listed=listed, bots=bots, **terms.columns())
    if plan.rounds and not (arena.in_rounds and arena.system.takes_rounds):
        raise invalid("rounds", f"The format {plan.format} does not take a number of rounds.")
    arena.created_at = clock.now()
    _set_times(arena, plan.starts_at, _length(arena, plan.minutes), arena.created_at)
    rates.spend("arenas_per_account", host_id)
    with transaction.atomic():
        arena.host, _ = lock_player(host_id)
        if arena.host.guest:
            raise Refused("forbidden", "Only a registered account can host an arena.")
        if Arena.objects.filter(host_id=host_id, status__in=Arena.UNFINISHED).count() >= LIMITS.unfinished_arenas:
            raise Refused("limit_reached", f"You host {LIMITS.unfinished_arenas} unfinished arenas; end one first.")
        arena.save()
        return arena


@transaction.atomic
def change(arena_id: UUID, user_id: UUID, changes: Changes) -> Arena:
    """Only its name can change once it is over."""
    arena, now = require_host(reading.find(arena_id, lock=True), user_id), clock.database_now()
    if changes.keys() - {"name"} and not arena.is_open(now):
        raise Refused("arena_closed")
    if (name := changes.get("name", arena.name)) != arena.name:
        if not is_name(name):
            raise invalid("name", NAME_RULE)
        if arena.name_is_fixed:
            raise Refused("forbidden", "A moderator has named this arena.")
        arena.name = name
    length = _length(arena, changes["minutes"]) if "minutes" in changes else arena.ends_at - arena.starts_at
    if changes.get("starts_at", arena.starts_at) != arena.starts_at:
        if arena.has_started(now):
            raise invalid("starts_at", "The arena has started.")
        _set_times(arena, changes["starts_at"], length, now)
    elif "minutes" in changes:
        arena.ends_at = arena.starts_at + length
        if arena.ends_at <= now:
            raise invalid("minutes", "It has run for longer than that. To stop it now, close it.")
    if "entry" in changes:
        arena.entry_closed = changes["entry"] == "closed"
    rounds.save_version(arena)
    return arena


def start(arena_id: UUID, user_id: UUID) -> Arena:
    """Now, whenever it was to start."""
    with transaction.atomic():
        arena, now = require_host(reading.find(arena_id, lock=True), user_id), clock.database_now()
        if not arena.is_open(now):
            raise Refused("arena_closed")
        if arena.has_started(now):
            return arena
        _set_times(arena, now, arena.ends_at - arena.starts_at, now)
        rounds.save_version(arena)
    rounds.run_round(arena_id)
    return reading.find(arena_id)


def _length(arena: Arena, minutes: int | None) -> timedelta:
    if arena.in_rounds and minutes:
        raise invalid("minutes", f"The format {arena.format} ends after its last round, so it takes no minutes.")
    if not arena.in_rounds and not minutes:
        raise invalid("minutes", "This field is required.")
    return timedelta(minutes=minutes) if minutes else LONGEST_IN_ROUNDS


def _set_times(arena: Arena, starts_at: datetime | None, length: timedelta, now: datetime) -> None:
    """With no start, one in rounds waits for its host, and any other starts now."""
    without = "start it yourself" if arena.in_rounds else "start now"
    if starts_at and not -STILL_NOW <= starts_at - now <= FARTHEST_START:
        raise invalid("starts_at", f"Must be from now to {FARTHEST_START.days} days on. Leave it out to {without}.")
    arena.host_starts = arena.in_rounds and starts_at is None
    arena.starts_at = clock.deadline(now + FARTHEST_START if arena.host_starts else max(starts_at or now, now), 0)
    arena.ends_at = arena.starts_at + length
    arena.status = Arena.Status.SCHEDULED if now < arena.starts_at else Arena.Status.RUNNING
    if arena.in_rounds and arena.has_started(now) and reading.shown(arena).count() < tournaments.FEWEST_PLAYERS:
        raise invalid("starts_at", "A tournament cannot start until two players have entered.")


def is_name(name: str) -> bool:
    shows = any(character.isprintable() and not character.isspace() for character in name)
    return shows and len(name) <= LIMITS.arena_name_chars and not _NOT_IN_A_NAME.search(name)


@transaction.atomic
def end(arena_id: UUID, user_id: UUID) -> Arena:
    """Cancel it before its start, and close it early after."""
    arena, now = require_host(reading.find(arena_id, lock=True), user_id), clock.database_now()
    if arena.is_open(now):
        if now < arena.starts_at:
            arena.status = Arena.Status.CANCELLED
        else:
            arena.ends_at = clock.deadline(now, 0)
            arena.status = rounds.status_due(arena, now)
        rounds.save_version(arena)
    return arena


@transaction.atomic
def remove(arena_id: UUID, user_id: UUID, id_or_username: str) -> None:
    """A duel that they are in is played out, and counts for their opponent."""
    require_host(reading.find(arena_id), user_id)
    if not (player_id := reading.player_id(id_or_username)):
        raise Refused("not_found", "There is no such player.")
    lock_accounts([player_id])
    Ticket.objects.filter(arena_id=arena_id, user_id=player_id).delete()
    standings.raise_versions([arena_id])
    if not Standing.objects.filter(arena_id=arena_id, user_id=player_id).update(removed=True, shown=False):
        raise Refused("not_found", "That player has not entered the arena.")


@transaction.atomic
def rename_player(arena_id: UUID, player_id: UUID, nickname: str) -> str:
    """For a moderator. An empty nickname leaves the row with its username. Gives the former one."""
    standings.raise_versions([arena_id])
    standing = Standing.objects.filter(arena_id=arena_id, user_id=player_id).first()
    if standing is None:
        raise Refused("not_found", "That player has not entered the arena.")
    former, nickname = standing.nickname, nickname and names.clean(nickname)
    if nickname:
        names.require_free(standing.arena, player_id, nickname)
    names.store(standing, nickname)
    return former


def require_host(arena: Arena, user_id: UUID) -> Arena:
    if arena.host_id != user_id:
        raise Refused("forbidden", "Only the arena's host may do that.")
    return arena
