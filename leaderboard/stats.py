"""The statistics in a player's profile."""

from collections.abc import Iterable
from typing import Annotated
from uuid import UUID

from msgspec import Struct

from accounts.models import User
from duel2048.common.about import about
from duel2048.engine.board import best_tile
from duel2048.games.models import Game
from leaderboard import sql
from leaderboard.models import Stats

_ADD_SOLO = """
    INSERT INTO leaderboard_stats AS old (player_id, games, wins, best_score, best_tile) VALUES {rows}
    ON CONFLICT (player_id) DO UPDATE SET
        games = old.games + excluded.games,
        wins = old.wins + excluded.wins,
        best_score = {greatest}(old.best_score, excluded.best_score),
        best_tile = {greatest}(old.best_tile, excluded.best_tile)
"""
_ADD_DUEL = """
    INSERT INTO leaderboard_stats AS old (player_id, duel_wins, duel_losses, duel_draws) VALUES {rows}
    ON CONFLICT (player_id) DO UPDATE SET
        duel_wins = old.duel_wins + excluded.duel_wins,
        duel_losses = old.duel_losses + excluded.duel_losses,
        duel_draws = old.duel_draws + excluded.duel_draws
"""


class StatsShape(Struct):
    """Totals over the account's games and duels."""

    games: Annotated[int, about("Solo games that have ended or won.")]
    wins: Annotated[int, about("Solo games that built 2048. A win counts at once.")]
    best_score: Annotated[int, about("The highest solo score.")]
    best_tile: Annotated[int, about("The highest solo tile.")]
    duels: Annotated[int, about("Finished duels.")]
    duel_wins: Annotated[int, about("Duels won.")]
    duel_losses: Annotated[int, about("Duels lost.")]
    duel_draws: Annotated[int, about("Duels drawn.")]


def stats_of(user: User) -> StatsShape:
    shown = StatsShape(0, 0, 0, 0, 0, 0, 0, 0)
    if row := Stats.objects.filter(player=user).first():
        duels = (row.duel_wins, row.duel_losses, row.duel_draws)
        shown = StatsShape(row.games, row.wins, row.best_score, row.best_tile, sum(duels), *duels)
    under_way = Game.objects.filter(player=user, duel_id=None, finished_at=None)
    for score, board in under_way.values_list("score", "board"):
        shown.best_score = max(shown.best_score, score)
        shown.best_tile = max(shown.best_tile, best_tile(bytes(board)))
    return shown


def count_solo(game: Game, *, first_win: bool) -> None:
    """A game counts once: at its win, or else at its end."""
    games = int(first_win or not game.won)
    tile = best_tile(bytes(game.board))
    sql.run_on_rows(_ADD_SOLO, [(game.player_id, games, int(first_win), game.score, tile)])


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
