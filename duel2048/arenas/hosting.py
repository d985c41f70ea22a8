"""What a host does: make an arena, end it, and remove a player. Each but the first is safe to repeat."""

import re
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from accounts.locking import lock_accounts, lock_player
from duel2048.arenas import names, reading, rounds, standings
from duel2048.arenas.models import Arena, Standing
from duel2048.common import clock
from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import LIMITS, rates
from duel2048.duels.terms import Terms
from duel2048.lobby.models import Ticket

LONGEST_MINUTES = 720
FARTHEST_START = timedelta(days=30)
# A form takes a while to fill in, and its clock can be behind.
STILL_NOW = timedelta(minutes=10)
NAME_RULE = f"Must be one line of 1 to {LIMITS.arena_name_chars} characters."
# Control characters, line breaks, and those that turn the text after them around.
_NOT_IN_A_NAME = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def create(
    host_id: UUID, name: str, minutes: int, starts_at: datetime | None, terms: Terms, *, listed: bool, bots: bool
) -> Arena:
    if not is_name(name):
        raise invalid("name", NAME_RULE)
    if starts_at and not -STILL_NOW <= starts_at - clock.now() <= FARTHEST_START:
        raise invalid("starts_at", f"Must be from now to {FARTHEST_START.days} days on. Leave it out to start now.")
    rates.spend("arenas_per_account", host_id)
    with transaction.atomic():
        host, now = lock_player(host_id)
        if host.guest:
            raise Refused("forbidden", "Only a registered account can host an arena.")
        if Arena.objects.filter(host=host, status__in=Arena.UNFINISHED).count() >= LIMITS.unfinished_arenas:
            raise Refused("limit_reached", f"You host {LIMITS.unfinished_arenas} unfinished arenas; end one first.")
        start = clock.deadline(max(starts_at or now, now), 0)
        arena = Arena(name=name, host=host, listed=listed, bots=bots, created_at=now, **terms.columns())
        arena.starts_at, arena.ends_at = start, clock.deadline(start, minutes * 60)
        arena.status = Arena.Status.SCHEDULED if now < start else Arena.Status.RUNNING
        arena.save()
        return arena


def is_name(name: str) -> bool:
    shows = any(character.isprintable() and not character.isspace() for character in name)
    return shows and len(name) <= LIMITS.arena_name_chars and not _NOT_IN_A_NAME.search(name)


@transaction.atomic
def end(arena_id: UUID, user_id: UUID) -> Arena:
    """Cancel it before its start, and close it early after."""
    arena, now = _require_host(reading.find(arena_id, lock=True), user_id), clock.database_now()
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
    _require_host(reading.find(arena_id), user_id)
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


def _require_host(arena: Arena, user_id: UUID) -> Arena:
    if arena.host_id != user_id:
        raise Refused("forbidden", "Only the arena's host may do that.")
    return arena
