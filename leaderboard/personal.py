"""What the leaderboards hold about one player."""

from typing import Annotated
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from msgspec import Struct

from accounts.models import User
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from leaderboard.ladders import VARIANTS, Board
from leaderboard.models import Entry, Exclusion, Result


class ResultShape(Struct):
    """What a game offered to a leaderboard, whether or not it is the player's best."""

    board: Annotated[str, about("The leaderboard's name.")]
    size: Annotated[int | None, about("Which size of a solo leaderboard. Null for any other.")]
    mode: Annotated[str | None, about("Which mode of `duel-score`. Null for any other.")]
    value: Annotated[int, about("A score, a number of moves or a rating, as the board says.")]
    game: Annotated[UUID, about("The game's id.")]
    achieved_at: Annotated[Timestamp, about("When it was earned.")]
    hidden: Annotated[bool, about("Whether it is kept off the leaderboards.")]


def results_of(user: User) -> QuerySet[Result]:
    """Everything that the player's games offered to a board."""
    return user.results.annotate(hidden=Exists(Exclusion.objects.filter(game=OuterRef("game"))))


def show_result(result: Result) -> ResultShape:
    hidden: bool = result.hidden  # type: ignore[attr-defined]  # from `results_of`
    variant = VARIANTS[Board(result.board)][result.variant]
    size, mode = (variant, None) if isinstance(variant, int) else (None, variant)
    return ResultShape(result.board, size, mode, result.value, result.game_id, stamp(result.achieved_at), hidden)


def on_a_board() -> Exists:
    """A condition for a query of users."""
    return Exists(Entry.objects.filter(player=OuterRef("pk")))
