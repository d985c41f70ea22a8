"""Duels against the house or a ghost, which are made at once."""

from uuid import UUID

from django.db import transaction

from accounts import house
from accounts.locking import lock_player
from accounts.usernames import GHOST
from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import rates
from duel2048.duels import creating, reading
from duel2048.duels.creating import Entrant
from duel2048.duels.models import Duel
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.terms import Terms, require_size, terms_of
from duel2048.engine.strategies import Level
from duel2048.games.models import Game
from duel2048.house import kinds, room
from duel2048.lobby.entering import enter


def play_house(user_id: UUID, address: str, level: Level, terms: Terms) -> SeatedDuel:
    return _seat(user_id, address, Entrant(house.account(level), automatic=True), kinds.HOUSE, terms)


def race_ghost(user_id: UUID, address: str, game_id: UUID, size: int) -> SeatedDuel:
    """Its replay is public, so it can be raced whatever has become of its player."""
    game = Game.objects.filter(id=game_id).first()
    if game is None:
        raise Refused("not_found", "There is no such game.")
    if game.duel_id is None:
        raise invalid("ghost", "A solo game has no ghost. Give a game of a finished duel.")
    recorded = reading.read(game.duel_id).duel
    if recorded.status != Duel.Status.FINISHED:
        raise Refused("not_finished", "Only a duel that was played to its end has ghosts.")
    require_size(terms_of(recorded), size)
    return _seat(
        user_id, address, Entrant(house.account(GHOST), automatic=True, recording=game), kinds.GHOST, terms_of(recorded)
    )


def _seat(user_id: UUID, address: str, opponent: Entrant, kind: kinds.PlayedByServer, terms: Terms) -> SeatedDuel:
    rates.spend("house_duels_per_account", user_id)
    reading.settle_overdue_of(user_id)
    with transaction.atomic():
        player, now = lock_player(user_id)
        if creating.busy_among(user_id):
            raise Refused("player_busy")
        (seated,) = enter([(Entrant(player), opponent)], kind, terms, now)
        room.count_against(address, seated.duel)
        return seated
