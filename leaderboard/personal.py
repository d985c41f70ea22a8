"""What the leaderboards hold about one player."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated
from uuid import UUID

from django.db.models import Exists, OuterRef
from msgspec import Struct

from accounts.models import User
from accounts.personal import Fate, Handover, PersonalData, Section
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.streaming import each
from leaderboard import entries, stats
from leaderboard.ladders import VARIANTS, Board
from leaderboard.models import Entry, Exclusion, RankDrop, RatingChange, Result, SizeStats, Stats


class ResultShape(Struct):
    """What a game offered to a leaderboard, whether or not it is the player's best."""

    board: Annotated[str, about("The leaderboard's name.")]
    size: Annotated[int | None, about("Which size of a solo leaderboard. Null for any other.")]
    mode: Annotated[str | None, about("Which mode of `duel-score`. Null for any other.")]
    value: Annotated[int, about("A score, a number of moves or a rating, as the board says.")]
    game: Annotated[UUID, about("The game's id.")]
    achieved_at: Annotated[Timestamp, about("When it was earned.")]
    day: Annotated[date, about("The day for which it counts, with that day's week and month.")]
    hidden: Annotated[bool, about("Whether it is kept off the leaderboards.")]


def _results(user: User) -> Iterator[ResultShape]:
    for result in each(user.results.annotate(hidden=Exists(Exclusion.objects.filter(game=OuterRef("game")))), "id"):
        variant = VARIANTS[Board(result.board)][result.variant]
        size, mode = (variant, None) if isinstance(variant, int) else (None, variant)
        hidden: bool = result.hidden  # type: ignore[attr-defined]  # `each` loses the annotation
        yield ResultShape(
            result.board, size, mode, result.value, result.game_id, stamp(result.achieved_at), result.day, hidden
        )


def on_a_board() -> Exists:
    """A condition for a query of users."""
    return Exists(Entry.objects.filter(player=OuterRef("pk")))


def _hand_over(handover: Handover) -> None:
    """The games are the account's by now. An exclusion belongs to its game, so a hidden one stays hidden."""
    guest, account, now, _ = handover
    Result.objects.filter(player=guest, game__player=account, game__second_try=False).update(player=account)
    for size, theirs in stats.counted_solo(guest).items():
        stats.add_solo(account.id, size, theirs)
    entries.refresh(account, now)


def _erase(user: User) -> None:
    """Its opponents keep their ratings."""
    entries.remove(user.id, clock.now())
    for model in (Result, RatingChange, Stats, SizeStats):
        model.objects.filter(player=user).delete()


DATA = PersonalData(
    columns={
        **{(model, "player"): Fate.MOVES for model in (Result, Entry, Stats, SizeStats)},
        (RankDrop, "player_id"): Fate.DELETED,
        (RatingChange, "player"): Fate.NEVER,
        (RatingChange, "opponent_id"): Fate.NEVER,
    },
    export=[
        Section("stats", stats.StatsShape, "Totals over the account's games and duels.", stats.stats_of),
        Section("results", list[ResultShape], "All that its games offered to a leaderboard.", _results),
    ],
    erase=_erase,
    hand_over=_hand_over,
    with_games=True,
)
