"""The queries of a duel's life and of a socket's `hello`, which are built once."""

from datetime import datetime
from uuid import UUID

from django.db.models import Exists, Expression, ExpressionWrapper, OuterRef, Q, QuerySet, Subquery, UUIDField

from accounts.models import User
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys
from duel2048.duels.models import Duel, Lateness, Seat, Uptime

_SEATED_WITH = ("duel", "user", "game")


def _newest_but(skipped: int) -> Expression:
    duel_ids = Seat.objects.filter(user=OuterRef("id")).order_by("-created_at").values("duel_id")
    return ExpressionWrapper(Subquery(duel_ids[skipped : skipped + 1]), UUIDField())


@queries.objects(*_SEATED_WITH)
def seats_at(duel_ids: Keys) -> QuerySet[Seat]:
    """One statement, so that it shows each duel at one moment."""
    return Seat.objects.filter(duel__among=duel_ids)


@queries.objects(*_SEATED_WITH)
def lock_seats(duel_ids: Keys) -> QuerySet[Seat]:
    seats = Seat.objects.filter(duel__among=duel_ids).order_by("duel_id", "game_id")
    return seats.select_for_update(of=("self", "duel", "game"), no_key=True)


@queries.values("user_id", "automatic", "closed_at", "duel__kind")
def who_sits_at(duel_ids: Keys) -> QuerySet[Seat]:
    return Seat.objects.filter(duel__among=duel_ids)


@queries.column("user_id")
def seated_among(user_ids: Keys) -> QuerySet[Seat]:
    return Seat.objects.filter(user__among=user_ids, closed_at=None)


@queries.column("duel_id")
def rated_duels_between(first_id: UUID, second_id: UUID, since: datetime) -> QuerySet[Seat]:
    return Seat.objects.filter(
        user_id=first_id,
        closed_at__gte=since,
        duel__rated=True,
        duel__status=Duel.Status.FINISHED,
        duel__seats__user_id=second_id,
    )


@queries.values("duel_id", "user_id", "duel__next_id")
def rematch_offers(user_ids: Keys, since: datetime) -> QuerySet[Seat]:
    """Those made to these accounts as well as by them, and taken ones too.

    Asked to leave those out, Postgres may start from every duel that has no rematch.
    """
    offers = Seat.objects.filter(user__among=user_ids, duel__seats__wants_rematch=True, closed_at__gt=since)
    return offers.order_by("duel_id", "user_id")


@queries.values("since", "until")
def uptimes() -> QuerySet[Uptime]:
    return Uptime.objects.order_by("since")


@queries.values("since", "until", "for_moves")
def lateness_after(moment: datetime) -> QuerySet[Lateness]:
    return Lateness.objects.filter(until__gt=moment)


@queries.column("duel_id")
def open_duels_of(user_id: UUID) -> QuerySet[Seat]:
    return Seat.objects.filter(user_id=user_id, closed_at=None)


@queries.values("id", _newest_but(0), _newest_but(1))
def newest_two_duels(user_ids: Keys) -> QuerySet[User]:
    return User.objects.filter(id__among=user_ids)


@queries.column("duel_id")
def may_be_over(user_ids: Keys, now: datetime) -> QuerySet[Seat]:
    # An automatic seat can have ended a duel at any time.
    ends_itself = Exists(Seat.objects.filter(duel=OuterRef("duel"), automatic=True))
    return Seat.objects.filter(Q(duel__due_at__lte=now) | ends_itself, user__among=user_ids, closed_at=None)


@queries.column("id")
def lock_free_due(now: datetime) -> QuerySet[Duel]:
    return Duel.objects.filter(due_at__lte=now).order_by("due_at").select_for_update(no_key=True, skip_locked=True)
