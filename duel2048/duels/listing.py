"""Which duels are listed: those that anyone may follow. The feed, the results and a player's list all ask here."""

from collections.abc import Collection, Sequence
from uuid import UUID

from django.db.models import Q, QuerySet

from duel2048.common import clock
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys, keys
from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SeatedDuel


def listed() -> QuerySet[Duel]:
    return Duel.objects.filter(Q(kind=Duel.Kind.QUICK) | Q(arena__listed=True))


def listed_among(duels: Sequence[SeatedDuel]) -> list[SeatedDuel]:
    ids = set(_listed_ids(keys(seated.duel.id for seated in duels))) if duels else ()
    return [seated for seated in duels if seated.duel.id in ids]


@queries.column("id")
def _listed_ids(duel_ids: Keys) -> QuerySet[Duel]:
    return listed().filter(id__among=duel_ids)


def listed_seats(user_id: UUID, *, against: UUID | None = None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user_id=user_id, duel__in=listed())
    if against is None:
        return seats
    return seats.filter(duel__seats__user_id=against).exclude(user_id=against)


def unfinished_of(user_ids: Collection[UUID]) -> dict[UUID, UUID]:
    """The id of the listed duel that each of these players is in, if any."""
    seats = Seat.objects.filter(user_id__in=user_ids, closed_at=None, house=False, duel__in=listed())
    out_of_time = Q(duel__ends_at__lte=(now := clock.now())) | Q(duel__ends_at=None, duel__ready_by__lte=now)
    return dict(seats.exclude(out_of_time).values_list("user_id", "duel_id"))
