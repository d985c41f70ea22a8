"""What the rest of the server tells the leaderboards, always in a transaction with the accounts locked."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from accounts.models import User
from duel2048.common.database import sql
from duel2048.engine.modes import CLASSIC
from duel2048.games.models import Game
from leaderboard import entries, ratings, stats
from leaderboard.entries import Mark
from leaderboard.ladders import VARIANTS, Board, present_day

_EXCLUDED = "SELECT 1 FROM leaderboard_exclusion WHERE game_id = %s"
_KEEP = """
    INSERT INTO leaderboard_result (player_id, board, variant, value, game_id, achieved_at, undos, day, screened)
    VALUES {rows}
"""


def solo_game(player: User, game: Game, *, first_win: bool, now: datetime) -> None:
    """A solo game has built its goal for the first time, or finished, or both."""
    marks = _daily_marks(player, game) if game.daily else _solo_marks(player, game, first_win, now)
    marks = _keep(marks, now)
    if game.moves and not sql.run(_EXCLUDED, [game.id]):
        if not game.daily:
            stats.count_solo(game, first_win=first_win)
        entries.offer(marks, now)


def _solo_marks(player: User, game: Game, first_win: bool, now: datetime) -> list[Mark]:
    values = {Board.SCORE: game.score}
    if not game.undos:
        values[Board.SCORE_NO_UNDO] = game.score
        if first_win:
            values[Board.FEWEST_MOVES] = game.moves
    return [
        Mark(player, board, value, game.id, now, VARIANTS[board].index(game.size), game.undos)
        for board, value in values.items()
        if value
    ]


def _daily_marks(player: User, game: Game) -> list[Mark]:
    """Dated by its last input, which is within its day even if the day's end ended it."""
    if game.finished_at and game.score and game.last_input_at and not player.deleted:
        return [Mark(player, Board.DAILY, game.score, game.id, game.last_input_at, fixed_day=game.daily)]
    return []


class FinishedDuel(NamedTuple):
    sides: Sequence[tuple[User, Game]]
    winner: UUID | None
    quick: bool
    rated: bool
    mode: str = CLASSIC  # every quick duel has one

    @property
    def players(self) -> list[User]:
        return [player for player, _ in self.sides]


def duel(
    sides: Sequence[tuple[User, Game]], *, winner: UUID | None, quick: bool, rated: bool, now: datetime
) -> dict[UUID, int]:
    """A duel has finished. Gives each player's change of rating, which is applied to the `User`s too."""
    return duels([FinishedDuel(sides, winner, quick, rated)], now)


def duels(finished: Sequence[FinishedDuel], now: datetime) -> dict[UUID, int]:
    """The same for duels that share no player, in as many statements as one takes."""
    stats.count_duels([(each.players, each.winner) for each in finished])
    marks = [
        Mark(player, Board.DUEL_SCORE, game.score, game.id, now, VARIANTS[Board.DUEL_SCORE].index(each.mode))
        for each in finished
        for player, game in each.sides
        if each.quick and game.score and not player.deleted
    ]
    marks = _keep(marks, now)
    rated = [_to_rate(each) for each in finished if each.rated]
    points = ratings.rate_all(rated, now)
    marks += [Mark(p, Board.RATING, p.rating, None, now) for each in rated for p in each.players if not p.provisional]
    entries.offer(marks, now)
    return points


def _to_rate(finished: FinishedDuel) -> ratings.RatedDuel:
    duel_id = finished.sides[0][1].duel_id
    assert duel_id is not None
    return ratings.RatedDuel(finished.players, finished.winner, duel_id)


def player_changed(player: User, now: datetime) -> None:
    """The account has become a bot or ceased to be one, or a ban or a hold on it has begun or ended."""
    entries.refresh(player, now)


def _keep(marks: list[Mark], now: datetime) -> list[Mark]:
    """Gives them with their days fixed."""
    if any(mark.fixed_day is None for mark in marks):
        today = present_day(now)
        marks = [mark._replace(fixed_day=mark.fixed_day or today) for mark in marks]
    sql.run_on_rows(_KEEP, [_row(mark) for mark in marks])
    return marks


def _row(mark: Mark) -> tuple[object, ...]:
    # A duel's games are screened with the duel, and a solo game's other boards repeat what `score` was given.
    screened = mark.player.bot or mark.board not in (Board.SCORE, Board.DAILY)
    place = (mark.player.id, mark.board.value, mark.variant)
    return (*place, mark.value, mark.game_id, mark.achieved_at, mark.undos, mark.day, screened)
