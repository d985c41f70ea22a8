"""The games from which a player's accuracy over time is drawn."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from duel2048.duels.reading import listed_seats
from duel2048.games.models import Game

GAMES_SHOWN = 30
FEWEST_MOVES = 20  # the accuracy of a shorter game says little
# Only so many of a player's newest games are looked at, however few of them qualify.
GAMES_SEARCHED = 300


def latest_games(player_id: UUID, reader_id: UUID | None) -> list[Game]:
    """Newest first, and all with replays. Others see only listed duels, since nothing else lists the rest to them."""
    newest: QuerySet[Any, Any]
    if reader_id == player_id:
        newest = Game.objects.filter(player=player_id).order_by("-created_at").values("id")
    else:
        newest = listed_seats(player_id).order_by("-created_at").values("game")
    games = Game.objects.filter(id__in=newest[:GAMES_SEARCHED], revealed=True, moves__gte=FEWEST_MOVES)
    return list(games.order_by("-finished_at")[:GAMES_SHOWN])
