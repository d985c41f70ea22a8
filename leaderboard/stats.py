"""The statistics in a player's profile."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Annotated
from uuid import UUID

from django.db.models import Max, Q, Value
from msgspec import Struct
from msgspec.structs import asdict, astuple

from accounts.models import User
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.database import sql
from duel2048.engine.board import SIZE, best_tile
from duel2048.games.calendar import daily_day
from duel2048.games.models import Game
from leaderboard.ladders import Board
from leaderboard.models import Result, SizeStats, Stats

_SUM_SOLO = """
    games = old.games + excluded.games,
    wins = old.wins + excluded.wins,
    best_score = {greatest}(old.best_score, excluded.best_score),
    best_tile = {greatest}(old.best_tile, excluded.best_tile)
"""
_ADD_SOLO = f"""
    INSERT INTO leaderboard_stats AS old (player_id, games, wins, best_score, best_tile) VALUES {{rows}}
    ON CONFLICT (player_id) DO UPDATE SET {_SUM_SOLO}
"""
_ADD_SIZE = f"""
    INSERT INTO leaderboard_sizestats AS old (player_id, size, games, wins, best_score, best_tile) VALUES {{rows}}
    ON CONFLICT (player_id, size) DO UPDATE SET {_SUM_SOLO}
"""
_ADD_DUEL = """
    INSERT INTO leaderboard_stats AS old (player_id, duel_wins, duel_losses, duel_draws) VALUES {rows}
    ON CONFLICT (player_id) DO UPDATE SET
        duel_wins = old.duel_wins + excluded.duel_wins,
        duel_losses = old.duel_losses + excluded.duel_losses,
        duel_draws = old.duel_draws + excluded.duel_draws
"""


class SoloStatsShape(Struct):
    """Totals over the account's solo games of one size."""

    games: Annotated[int, about("Solo games with a move that have ended or won.")]
    wins: Annotated[int, about("Solo games that built their goal. A win counts at once.")]
    best_score: Annotated[int, about("The highest solo score.")]
    best_tile: Annotated[int, about("The highest solo tile.")]


class StatsShape(SoloStatsShape):
    """Totals over the account's solo games of size 4, and over its duels."""

    duels: Annotated[int, about("Finished duels.")]
    duel_wins: Annotated[int, about("Duels won.")]
    duel_losses: Annotated[int, about("Duels lost.")]
    duel_draws: Annotated[int, about("Duels drawn.")]
    sizes: Annotated[dict[str, SoloStatsShape], about("The solo totals for each size played, by size.")]
    daily_streak: Annotated[int, about("Days in a row, up to today or yesterday, with a move in the daily game.")]


def stats_of(user: User) -> StatsShape:
    sizes = counted_solo(user)
    under_way = Game.objects.filter(player=user, duel_id=None, daily=None, finished_at=None, moves__gt=0)
    for size, score, board in under_way.filter(exclusions=None).values_list("size", "score", "board"):
        shown = sizes.setdefault(size, SoloStatsShape(0, 0, 0, 0))
        shown.best_score = max(shown.best_score, score)
        shown.best_tile = max(shown.best_tile, best_tile(bytes(board)))
    duels = Stats.objects.filter(player=user).values_list("duel_wins", "duel_losses", "duel_draws")
    wins, losses, draws = duels.first() or (0, 0, 0)
    return StatsShape(
        **asdict(sizes.get(SIZE, SoloStatsShape(0, 0, 0, 0))),
        duels=wins + losses + draws,
        duel_wins=wins,
        duel_losses=losses,
        duel_draws=draws,
        sizes={str(size): sizes[size] for size in sorted(sizes)},
        daily_streak=daily_streak(user),
    )


def daily_streak(user: User) -> int:
    """A day that is not over breaks no streak."""
    played = Game.objects.filter(player=user, daily__isnull=False, moves__gt=0, exclusions=None)
    days, today = set(played.values_list("daily", flat=True)), daily_day(clock.now())
    last, streak = today if today in days else today - timedelta(1), 0
    while last - timedelta(streak) in days:
        streak += 1
    return streak


def counted_solo(user: User) -> dict[int, SoloStatsShape]:
    """By size, leaving out what games under way have reached."""
    figures = SoloStatsShape.__struct_fields__
    usual = Stats.objects.filter(player=user, games__gt=0).values_list(Value(SIZE), *figures)
    others = SizeStats.objects.filter(player=user).values_list("size", *figures)
    return {size: SoloStatsShape(*row) for size, *row in (*usual, *others)}


def count_solo(game: Game, *, first_win: bool) -> None:
    """A game counts once: at its win, or else at its end."""
    games = int(first_win or not game.won)
    add_solo(game.player_id, game.size, SoloStatsShape(games, int(first_win), game.score, best_tile(bytes(game.board))))


def recount_solo(player_id: UUID, size: int) -> None:
    """Work out one size's totals anew, from the games that are not hidden. It gives what `count_solo` added up."""
    solo = Game.objects.filter(player_id=player_id, size=size, duel_id=None, daily=None, moves__gt=0, exclusions=None)
    counted = solo.filter(Q(won=True) | Q(finished_at__isnull=False))
    # A game was offered to the boards each time that it was counted, with the score that it had then.
    offered = Result.objects.filter(player_id=player_id, board=Board.SCORE, game__in=counted)
    totals = SoloStatsShape(0, 0, offered.aggregate(best=Max("value", default=0))["best"], 0)
    for won, goal, finished_at, board in counted.values_list("won", "goal", "finished_at", "board").iterator():
        totals.games += 1
        totals.wins += won
        totals.best_tile = max(totals.best_tile, goal * won, best_tile(bytes(board)) if finished_at else 0)
    if size == SIZE:
        Stats.objects.filter(player_id=player_id).update(games=0, wins=0, best_score=0, best_tile=0)
    else:
        SizeStats.objects.filter(player_id=player_id, size=size).delete()
    if totals.games:
        add_solo(player_id, size, totals)


def add_solo(player_id: UUID, size: int, more: SoloStatsShape) -> None:
    if size == SIZE:
        sql.run_on_rows(_ADD_SOLO, [(player_id, *astuple(more))])
    else:
        sql.run_on_rows(_ADD_SIZE, [(player_id, size, *astuple(more))])


def count_duel(players: Iterable[User], winner: UUID | None, times: int = 1) -> None:
    """With `times` of -1, it takes the duel out again."""
    count_duels([(players, winner)], times)


def count_duels(duels: Iterable[tuple[Iterable[User], UUID | None]], times: int = 1) -> None:
    """Each is its players and its winner. They may share no player."""
    rows = [
        (
            player.id,
            times * (winner == player.id),
            times * (winner not in (None, player.id)),
            times * (not winner),
        )
        for players, winner in duels
        for player in players
        if not player.deleted
    ]
    sql.run_on_rows(_ADD_DUEL, rows)
