"""A player's duels. They are the opponents' too, so they stay as they were played, whatever becomes of the player."""

from collections.abc import Iterator

from accounts.models import User
from accounts.personal import Fate, Handover, PersonalData, Section
from duel2048.common.streaming import pages
from duel2048.duels import reading
from duel2048.duels.models import Duel, Seat
from duel2048.duels.shapes import DuelShape, show_duel


def _duels(user: User) -> Iterator[DuelShape]:
    for seats in pages(reading.seats_taken_by(user.id), "created_at"):
        for seated in reading.read_many([seat.duel_id for seat in seats]):
            yield show_duel(seated, user.id)


def _count_left_behind(handover: Handover) -> None:
    handover.summary.duels = Seat.objects.filter(user=handover.guest, duel__status=Duel.Status.FINISHED).count()


DATA = PersonalData(
    columns={(Seat, "user"): Fate.STAYS, (Duel, "winner_id"): Fate.STAYS, (Duel, "rematch_declined_by"): Fate.STAYS},
    export=[Section("duels", list[DuelShape], "Its duels.", _duels)],
    hand_over=_count_left_behind,
    settle=reading.settle_overdue_of,
)
