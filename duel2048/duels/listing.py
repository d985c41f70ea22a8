"""Which duels are listed: those that anyone may follow. The feed, the results and a player's list all ask here."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SeatedDuel


def listed() -> QuerySet[Duel]:
    return Duel.objects.filter(kind=Duel.Kind.QUICK)


def listed_among(duels: Sequence[SeatedDuel]) -> list[SeatedDuel]:
    ids = set(listed().filter(id__in=[seated.duel.id for seated in duels]).values_list("id", flat=True))
    return [seated for seated in duels if seated.duel.id in ids]


def listed_seats(user_id: UUID, *, against: UUID | None = None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user_id=user_id, duel__in=listed())
    if against is None:
        return seats
    return seats.filter(duel__seats__user_id=against).exclude(user_id=against)
