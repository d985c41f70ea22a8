"""The house plays only so many duels at once, and one address gets only a share of them."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db.models.functions import Coalesce

from duel2048.common import clock
from duel2048.common.database.rows import insert_all
from duel2048.common.database.sql import lock_by_name
from duel2048.common.errors import Refused
from duel2048.common.limits import LIMITS, rates
from duel2048.duels import actions
from duel2048.duels.models import Duel, Seat
from duel2048.games.models import Game
from duel2048.house import playing
from duel2048.house.models import Origin

ORIGIN_KEPT = timedelta(minutes=10)  # after the duel
RESERVED_PER_ADDRESS = 2
ABANDONED_AFTER = timedelta(minutes=3)  # no mode lasts longer
RESIGNED_AT_ONCE = 20


def require_room() -> None:
    """Call it once the new seats are written. This lock is the last in the order."""
    lock_by_name("house seats")
    if playing.open_seats().count() > LIMITS.house_duels:
        raise Refused("limit_reached", f"The house is playing {LIMITS.house_duels} duels; try again in a moment.")


def count_against(address: str, duel: Duel) -> None:
    """After `require_room`, in the same transaction."""
    if settings.RATE_LIMITS:
        _count(rates.key_of("house_duels_per_address", address), duel)


def count_rematch(duel: Duel) -> None:
    if duel.previous_id and (origin := Origin.objects.filter(duel_id=duel.previous_id).first()):
        _count(origin.address_key, duel)


def resign_abandoned() -> None:
    """Only while the house is over half full. A player who is stuck has no move to make, and is left to wait."""
    spare = playing.open_seats().count() - LIMITS.house_duels // 2
    if spare <= 0:
        return
    people = Seat.objects.filter(duel__in=playing.open_seats().values("duel_id"), automatic=False)
    to_move = people.filter(game__status=Game.Status.ACTIVE).alias(
        idle_since=Coalesce("game__last_input_at", "game__starts_at")
    )
    abandoned = to_move.filter(idle_since__lt=clock.now() - ABANDONED_AFTER).order_by("idle_since")
    for seat in abandoned[: min(spare, RESIGNED_AT_ONCE)]:
        actions.resign(seat.duel_id, seat.user_id)


def forget_origins() -> None:
    Origin.objects.filter(duel__finished_at__lt=clock.now() - ORIGIN_KEPT).delete()


def _count(address_key: UUID, duel: Duel) -> None:
    is_reserved = playing.open_seats().count() > LIMITS.house_duels - LIMITS.house_duels_reserved
    most = RESERVED_PER_ADDRESS if is_reserved else LIMITS.house_duels_per_address
    if (own := Origin.objects.filter(address_key=address_key, duel__finished_at=None).count()) >= most:
        raise Refused("limit_reached", f"The house is playing {own} duels from your network; try again in a moment.")
    insert_all([Origin(duel=duel, address_key=address_key)])
