"""Acts on an arena. Each concerns its host."""

from uuid import UUID

from django.db import transaction

from accounts.locking import lock_accounts
from accounts.models import User
from duel2048.arenas import reading, rounds, tournaments
from duel2048.arenas.models import Arena
from duel2048.common import clock
from duel2048.moderation import notices
from duel2048.moderation.acts import log
from duel2048.moderation.acts.log import Kind, NotDone, Warrant
from duel2048.moderation.models import Act


@transaction.atomic
def rename(by: Warrant, arena_id: UUID, name: str) -> Act:
    host, arena = _lock(arena_id)
    if arena.name == name:
        raise NotDone(f"The name is already {name}.")
    act = log.write(by, Kind.RENAME_ARENA, arena.host_id, arena.id, arena.name, name)
    arena.name, arena.name_is_fixed = name, by.reverses is None or by.reverses.reverses is not None
    notices.tell_of(act, host, f"A moderator has changed the name of one of your arenas to {name}.")
    rounds.save_version(arena)
    return act


@transaction.atomic
def set_listed(by: Warrant, arena_id: UUID, *, listed: bool) -> Act:
    host, arena = _lock(arena_id)
    if arena.listed == listed:
        raise NotDone(f"The arena is {'already' if listed else 'not'} listed.")
    if listed and not was_unlisted(arena):
        raise NotDone("Its host chose not to list it.")
    act = log.write(by, Kind.RELIST if listed else Kind.UNLIST, arena.host_id, arena.id)
    arena.listed = listed
    notices.tell_of(act, host, f"A moderator has {'listed' if listed else 'unlisted'} your arena {arena.name}.")
    rounds.save_version(arena)
    return act


@transaction.atomic
def set_cancelled(by: Warrant, arena_id: UUID, *, cancelled: bool) -> Act:
    """Its clock runs on meanwhile, and duels under way still count."""
    host, arena = _lock(arena_id)
    if (arena.status == Arena.Status.CANCELLED) == cancelled:
        raise NotDone(f"The arena is {'already' if cancelled else 'not'} cancelled.")
    if not cancelled and not was_cancelled(arena):
        raise NotDone("Its host cancelled it.")
    act = log.write(by, Kind.CANCEL if cancelled else Kind.UNCANCEL, arena.host_id, arena.id)
    arena.status = Arena.Status.CANCELLED if cancelled else rounds.status_due(arena, clock.database_now())
    tournaments.give_time_to_come(arena, clock.now())
    done = "cancelled" if cancelled else "brought back"
    notices.tell_of(act, host, f"A moderator has {done} your arena {arena.name}.")
    rounds.save_version(arena)
    return act


def was_unlisted(arena: Arena) -> bool:
    return _stands(arena, Kind.UNLIST)


def was_cancelled(arena: Arena) -> bool:
    return _stands(arena, Kind.CANCEL)


def _lock(arena_id: UUID) -> tuple[User, Arena]:
    """Its host first, as the order of locks has it."""
    host_id = reading.find(arena_id).host_id
    return lock_accounts([host_id])[host_id], reading.find(arena_id, lock=True)


def _stands(arena: Arena, kind: Kind) -> bool:
    """A moderator takes back what a moderator did, and never what the host chose."""
    act = Act.objects.filter(target=arena.id, kind=kind).order_by("id").last()
    return act is not None and not log.is_superseded(act)
