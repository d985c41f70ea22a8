"""Passing what a guest's solo games gave to the account that adopts them. Callers hold both accounts' locks."""

from datetime import datetime

from accounts.models import User
from leaderboard import entries, stats
from leaderboard.models import Result


def hand_over(guest: User, account: User, now: datetime) -> None:
    """Call once the games are the account's. An exclusion belongs to its game, so a hidden one stays hidden."""
    Result.objects.filter(player=guest, game__player=account).update(player=account)
    for size, theirs in stats.counted_solo(guest).items():
        stats.add_solo(account.id, size, theirs)
    entries.refresh(account, now)
