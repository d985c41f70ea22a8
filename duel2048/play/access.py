"""Who may see a game, and who may play it."""

from datetime import datetime
from uuid import UUID

from duel2048.common import clock
from duel2048.common.errors import Refused
from duel2048.duels import reading
from duel2048.games.models import Game
from duel2048.games.replays import has_replay
from duel2048.play import daily


def may_be_overdue(row: Game, now: datetime) -> bool:
    """Whether the game's duel or day may have passed a deadline. The row does not know a waiting duel's."""
    return not row.revealed and (row.ends_at <= now if row.ends_at else row.duel_id is not None)


def find(game_id: UUID) -> Game:
    """It is settled first if a deadline may have passed."""
    row = _get(game_id)
    if not may_be_overdue(row, clock.now()):
        return row
    if row.duel_id:
        return reading.read(row.duel_id).seat_of(row.player_id).game
    daily.settle_overdue(id=game_id)
    return _get(game_id)


def find_visible(game_id: UUID, reader: UUID | None) -> Game:
    row = find(game_id)
    if row.player_id != reader and not has_replay(row):
        raise Refused("forbidden", "A game is private until it has a replay.")
    return row


def find_own(game_id: UUID, user_id: UUID, *, lock: bool = False) -> Game:
    row = _get(game_id, lock=lock)
    if row.player_id != user_id:
        raise Refused("forbidden", "That is another player's game.")
    return row


def _get(game_id: UUID, *, lock: bool = False) -> Game:
    rows = Game.objects.filter(id=game_id)
    for row in rows.select_for_update(no_key=True) if lock else rows:
        return row
    raise Refused("not_found", "There is no such game.")
