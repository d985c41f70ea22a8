"""Passing what a guest's solo games gave to the account that adopts them. Callers hold both accounts' locks."""

from datetime import datetime

from django.db.models import F
from django.db.models.functions import Greatest

from accounts.models import User
from leaderboard import entries
from leaderboard.models import Result, Stats


def hand_over(guest: User, account: User, now: datetime) -> None:
    """An exclusion belongs to its game, so a hidden game stays off the boards."""
    Result.objects.filter(player=guest, game__duel_id=None).update(player=account)
    for theirs in Stats.objects.filter(player=guest):
        Stats.objects.get_or_create(player=account)
        Stats.objects.filter(player=account).update(
            games=F("games") + theirs.games,
            wins=F("wins") + theirs.wins,
            best_score=Greatest("best_score", theirs.best_score),
            best_tile=Greatest("best_tile", theirs.best_tile),
        )
    entries.refresh(account, now)
