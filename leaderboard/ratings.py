"""Ratings, by openskill. What players see is its mu, scaled to start at 1500."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from openskill.models import PlackettLuce

from accounts.models import STARTING_RATING, User
from duel2048.common.database import sql

_MODEL = PlackettLuce()
POINTS_PER_MU = STARTING_RATING / _MODEL.mu

_NOTE = "INSERT INTO leaderboard_ratingchange (player_id, opponent_id, duel_id, points, at) VALUES {rows}"
_SAVE = """
    WITH new (id, rating, mu, sigma, duels) AS (VALUES {rows})
    UPDATE accounts_user
    SET rating = new.rating, rating_mu = new.mu, rating_sigma = new.sigma, rated_duels = new.duels
    FROM new WHERE accounts_user.id = new.id
"""


class RatedDuel(NamedTuple):
    players: Sequence[User]
    winner: UUID | None
    id: UUID


def rate_all(duels: Sequence[RatedDuel], now: datetime) -> dict[UUID, int]:
    """Apply duels that share no player to their locked accounts. A second try for a duel fails on `rated_once`."""
    points = {player: change for duel in duels for player, change in _apply(duel).items()}
    notes = [
        (player.id, other.id, duel.id, points[player.id], now)
        for duel in duels
        for player, other in zip(duel.players, reversed(duel.players), strict=True)
        if not player.deleted
    ]
    sql.run_on_rows(_NOTE, notes)
    _save([player for duel in duels for player in duel.players])
    return points


def _apply(duel: RatedDuel) -> dict[UUID, int]:
    teams = [[_MODEL.rating(player.rating_mu, player.rating_sigma)] for player in duel.players]
    ranks = [float(duel.winner not in (None, player.id)) for player in duel.players]
    points = {}
    for player, (skill,) in zip(duel.players, _MODEL.rate(teams, ranks), strict=True):
        points[player.id] = round(skill.mu * POINTS_PER_MU) - round(player.rating_mu * POINTS_PER_MU)
        player.rating += points[player.id]
        player.rating_mu, player.rating_sigma = skill.mu, skill.sigma
        player.rated_duels += 1
    return points


def adjust(player: User, *, points: int = 0, duels: int = 0) -> None:
    """Move a locked account's rating by whole points, or its count of rated duels. How sure it is stays as it was."""
    player.rated_duels += duels
    player.rating += points
    player.rating_mu += points / POINTS_PER_MU
    _save([player])


def _save(players: Sequence[User]) -> None:
    sql.run_on_rows(_SAVE, [(p.id, p.rating, p.rating_mu, p.rating_sigma, p.rated_duels) for p in players])
