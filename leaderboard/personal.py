"""What the leaderboards hold about one player."""

from uuid import UUID

from django.db.models import Exists, OuterRef
from msgspec import Struct

from accounts.models import User
from duel2048.common.clock import Timestamp, stamp
from leaderboard.models import Entry, Exclusion


class ResultShape(Struct):
    board: str
    value: int
    game: UUID
    achieved_at: Timestamp
    hidden: bool


def results_of(user: User) -> list[ResultShape]:
    """Everything that the player's games offered to a board, oldest first."""
    results = user.results.annotate(hidden=Exists(Exclusion.objects.filter(game=OuterRef("game"))))
    return [
        ResultShape(result.board, result.value, result.game_id, stamp(result.achieved_at), result.hidden)
        for result in results.order_by("id")
    ]


def on_a_board() -> Exists:
    """A condition for a query of users."""
    return Exists(Entry.objects.filter(player=OuterRef("pk")))
