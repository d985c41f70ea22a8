"""Ratings, by openskill. What players see is its mu, scaled to start at 1500."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from openskill.models import PlackettLuce

from accounts.models import STARTING_RATING, User
from leaderboard import sql

_MODEL = PlackettLuce()
POINTS_PER_MU = STARTING_RATING / _MODEL.mu

_NOTE = "INSERT INTO leaderboard_ratingchange (player_id, opponent_id, duel_id, points, at) VALUES {rows}"
_SAVE = """
    WITH new (id, rating, mu, sigma, duels) AS (VALUES {rows})
    UPDATE accounts_user
    SET rating = new.rating, rating_mu = new.mu, rating_sigma = new.sigma, rated_duels = new.duels
    FROM new WHERE accounts_user.id = new.id
"""


def rate(players: Sequence[User], winner: UUID | None, duel_id: UUID, now: datetime) -> dict[UUID, int]:
    """Apply one duel to two locked accounts. A second try for the same duel fails on `rated_once`."""
    teams = [[_MODEL.rating(player.rating_mu, player.rating_sigma)] for player in players]
    ranks = [float(winner not in (None, player.id)) for player in players]
    points = {}
    for player, (skill,) in zip(players, _MODEL.rate(teams, ranks), strict=True):
        points[player.id] = round(skill.mu * POINTS_PER_MU) - round(player.rating_mu * POINTS_PER_MU)
        player.rating += points[player.id]
        player.rating_mu, player.rating_sigma = skill.mu, skill.sigma
        player.rated_duels += 1
    pairs = zip(players, reversed(players), strict=True)
    sql.run_on_rows(_NOTE, [(player.id, other.id, duel_id, points[player.id], now) for player, other in pairs])
    _save(players)
    return points


def adjust(player: User, points: int) -> None:
    """Move a locked account's rating by whole points, leaving how sure it is as it was."""
    player.rating += points
    player.rating_mu += points / POINTS_PER_MU
    _save([player])


def _save(players: Sequence[User]) -> None:
    sql.run_on_rows(_SAVE, [(p.id, p.rating, p.rating_mu, p.rating_sigma, p.rated_duels) for p in players])
