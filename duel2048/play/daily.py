"""The daily game: one try for each account, on a seed that all share and that is secret until the day ends."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.locking import lock_accounts, lock_player
from accounts.models import User
from duel2048.common import clock, days
from duel2048.common.events.publishing import publish_events
from duel2048.games import store
from duel2048.games.calendar import daily_day
from duel2048.games.events import game_changed
from duel2048.games.models import DailySeed, Game
from duel2048.games.state import state_of
from leaderboard import record

# What one call leaves waits for the next, or for whoever reads that game.
ENDED_AT_ONCE = 200
REVEALED_AT_ONCE = 5000


@transaction.atomic
def start(user_id: UUID) -> tuple[Game, bool]:
    """The account's game of today, and whether this call made it."""
    player, now = lock_player(user_id)
    day = daily_day(now)
    if row := Game.objects.filter(player=player, daily=day, second_try=False).first():
        return row, False
    ends_at = days.start_of(day + timedelta(1))
    shared, _ = DailySeed.objects.get_or_create(day=day, defaults={"seed": store.new_seed(), "ends_at": ends_at})
    row = store.new_row(player, bytes(shared.seed), now)
    row.daily, row.ends_at = day, shared.ends_at
    row.save(force_insert=True)
    publish_events(game_changed(state_of(row)))
    return row, True


def settle_overdue(**only: object) -> None:
    """End and reveal the games of days gone by: all of them, or `only` those with these values."""
    overdue = Game.objects.filter(daily__isnull=False, ends_at__lte=clock.now(), revealed=False, **only)
    for game_id, user_id in overdue.filter(finished_at=None).values_list("id", "player_id")[:ENDED_AT_ONCE]:
        with transaction.atomic():
            players = lock_accounts([user_id])
            for row in overdue.filter(id=game_id, player_id=user_id).select_for_update(no_key=True):
                end_if_overdue(row, players[user_id], clock.database_now())
    _reveal(overdue.exclude(finished_at=None))


def end_if_overdue(row: Game, player: User, now: datetime) -> None:
    """The caller holds the locks on the account and the game."""
    if row.daily and row.ends_at and row.ends_at <= now and not row.revealed:
        unfinished = row.finished_at is None
        store.close([row], row.ends_at)
        if unfinished:
            record.solo_game(player, row, first_win=False, now=now)
            publish_events(game_changed(state_of(row)))


def _reveal(finished: QuerySet[Game]) -> None:
    if finished.exists():
        with transaction.atomic():
            # By the clock that moves are held to, as this process's own may be ahead.
            due = finished.filter(ends_at__lte=clock.database_now()).select_for_update(no_key=True, skip_locked=True)
            Game.objects.filter(id__in=list(due.values_list("id", flat=True)[:REVEALED_AT_ONCE])).update(revealed=True)
