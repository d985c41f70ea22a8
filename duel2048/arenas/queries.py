"""The queries of each ticket and each ending, which are built once. An ending runs them under the arena's lock."""

from uuid import UUID

from django.db.models import Q, QuerySet

from duel2048.arenas.models import Arena, Pairing, Standing
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys
from duel2048.duels.models import Seat


@queries.objects("host")
def arena_by_id(arena_id: UUID, lock: bool) -> QuerySet[Arena]:
    arenas = Arena.objects.filter(id=arena_id)
    return arenas.select_for_update(of=("self",), no_key=True) if lock else arenas


@queries.objects("arena")
def standings_by_id(standing_ids: Keys) -> QuerySet[Standing]:
    return Standing.objects.filter(id__among=standing_ids)


@queries.objects()
def standing_in(arena_id: UUID, user_id: UUID) -> QuerySet[Standing]:
    return Standing.objects.filter(arena_id=arena_id, user_id=user_id)


@queries.objects()
def pairings_with(standing_ids: Keys) -> QuerySet[Pairing]:
    return Pairing.objects.filter(Q(first__among=standing_ids) | Q(second__among=standing_ids))


@queries.values("entry_id", "user_id", "part", "game__score", "duel__winner_id", "duel__played", "duel__voided")
def seats_of_attempts(standing_ids: Keys) -> QuerySet[Seat]:
    """Both of each duel that has ended and was not interrupted, oldest first."""
    duels = Seat.objects.filter(entry_id__among=standing_ids, closed_at__isnull=False).values("duel_id")
    return Seat.objects.filter(duel_id__in=duels, duel__interrupted=False).order_by("created_at", "duel_id", "side")
