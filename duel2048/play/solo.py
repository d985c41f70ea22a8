"""Starting and ending solo games."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.locking import lock_accounts, require_player
from accounts.models import User
from duel2048.common import clock
from duel2048.common.errors import Refused
from duel2048.common.events.publishing import publish_events
from duel2048.common.limits import LIMITS, rates
from duel2048.engine.board import SIZE
from duel2048.engine.rules import usual_rules
from duel2048.games import store
from duel2048.games.events import game_changed
from duel2048.games.models import Game
from duel2048.games.shapes import show_game
from duel2048.games.state import state_of
from duel2048.play import daily
from duel2048.play.access import find_own
from leaderboard import record


def games_of(user_id: UUID) -> QuerySet[Game]:
    """Daily ones included."""
    return Game.objects.filter(player_id=user_id, duel_id=None)


def listed(user_id: UUID, finished: bool | None, size: int | None = None, *, dailies: bool = False) -> QuerySet[Game]:
    """Either the account's daily games, or its other solo games."""
    if dailies:
        daily.settle_overdue(player=user_id)
    games = games_of(user_id).filter(daily__isnull=not dailies)
    if size is not None:
        games = games.filter(size=size)
    return games if finished is None else games.filter(finished_at__isnull=not finished)


def start(user_id: UUID, replace: UUID | None = None, size: int = SIZE) -> Game:
    """A new game. With `replace`, that one ends in the same step, and a repeat gives the same new game."""
    rates.spend("games_per_account", user_id)
    with transaction.atomic():
        player = require_player(lock_accounts([user_id]).get(user_id), clock.now())
        unfinished = listed(user_id, finished=False)
        # Adopting a guest can leave more than the limit, and replacing one of those adds none.
        most = max(LIMITS.unfinished_games, unfinished.count())
        old = _end(replace, player) if replace else None
        # A replacement of another size was some other client's, and this one may be unable to draw it.
        if old and old.replaced_by and (again := find_own(old.replaced_by, user_id)).size == size:
            return again
        if unfinished.count() >= most:
            raise Refused("limit_reached", f"You have {LIMITS.unfinished_games} unfinished games; end one first.")
        row = store.new_row(player, store.new_seed(), clock.database_now(), rules=usual_rules(size))
        row.save(force_insert=True)
        if old:
            old.replaced_by = row.id
            old.save(update_fields=["replaced_by"])
        publish_events(game_changed(state_of(row)))
        return row


@transaction.atomic
def end(game_id: UUID, user_id: UUID) -> Game:
    """Safe to repeat."""
    return _end(game_id, require_player(lock_accounts([user_id]).get(user_id), clock.now()))


def _end(game_id: UUID, player: User) -> Game:
    row = find_own(game_id, player.id, lock=True)
    if row.duel_id:
        raise Refused("not_allowed_in_duel", "Resign the duel instead.", game=show_game(state_of(row)))
    now = clock.database_now()
    daily.end_if_overdue(row, player, now)
    if row.status != Game.Status.FINISHED:
        store.close([row], now)
        record.solo_game(player, row, first_win=False, now=now)
        publish_events(game_changed(state_of(row)))
    return row
