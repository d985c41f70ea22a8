"""Taking back what games and duels gave, and giving it again. Callers hold the locks on the accounts."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet, Sum

from accounts.models import User
from duel2048.games.models import Game
from leaderboard import entries, ratings, stats
from leaderboard.models import Exclusion, RatingChange


def is_hidden(game: Game) -> bool:
    return Exclusion.objects.filter(game=game, cause=Exclusion.Cause.HIDDEN).exists()


def set_hidden(player: User, game: Game, *, hidden: bool, now: datetime) -> None:
    _set_excluded(game, Exclusion.Cause.HIDDEN, excluded=hidden)
    if game.duel_id is None and game.daily is None:
        stats.recount_solo(player.id, game.size)
    entries.refresh(player, now)


def set_voided(sides: Sequence[tuple[User, Game]], *, winner: UUID | None, voided: bool, now: datetime) -> None:
    """A void duel gives no points, row or statistics, and no step out of `provisional`. Call this only for a change."""
    players = {player.id: player for player, _ in sides}
    duel_id = sides[0][1].duel_id
    assert duel_id is not None
    changes = RatingChange.objects.filter(duel_id=duel_id)
    _amend(changes, players, voided=voided)
    for player_id in changes.filter(counted=voided).values_list("player_id", flat=True):
        ratings.adjust(players[player_id], duels=-1 if voided else 1)
    changes.update(counted=not voided)
    stats.count_duel(players.values(), winner, -1 if voided else 1)
    for player, game in sides:
        _set_excluded(game, Exclusion.Cause.VOIDED, excluded=voided)
        entries.refresh(player, now)


def losses_to(player_id: UUID) -> QuerySet[RatingChange]:
    """Points that others lost to a player, and have not had back."""
    return RatingChange.objects.filter(opponent_id=player_id, points__lt=0, voided=False, refunded=False)


def points_lost_to(player_id: UUID) -> int:
    return -int(losses_to(player_id).aggregate(points=Sum("points", default=0))["points"])


def set_refunded(
    losses: Iterable[RatingChange], players: Mapping[UUID, User], *, refunded: bool, now: datetime
) -> None:
    _amend(losses, players, refunded=refunded)
    for player in players.values():
        entries.refresh_rating(player, now)


def _amend(changes: Iterable[RatingChange], players: Mapping[UUID, User], **marks: bool) -> None:
    for change in changes:
        stood = change.stands
        for name, value in marks.items():
            setattr(change, name, value)
        change.save(update_fields=list(marks))
        if change.stands != stood:
            ratings.adjust(players[change.player_id], points=-change.points if stood else change.points)


def _set_excluded(game: Game, cause: Exclusion.Cause, *, excluded: bool) -> None:
    if excluded:
        Exclusion.objects.get_or_create(game=game, cause=cause)
    else:
        Exclusion.objects.filter(game=game, cause=cause).delete()
