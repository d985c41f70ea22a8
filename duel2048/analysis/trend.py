"""The games from which a player's accuracy over time is drawn."""

from uuid import UUID

from duel2048.duels.reading import listed_seats
from duel2048.games.models import Game

GAMES_SHOWN = 30
FEWEST_MOVES = 20  # the accuracy of a shorter game says little
# Only so many of a player's newest games are looked at, however few of them qualify.
GAMES_SEARCHED = 300


def latest_games(player_id: UUID, reader_id: UUID | None) -> list[Game]:
    """Newest first, and all with replays. Others see only listed duels, since nothing else lists the rest to them."""
    if reader_id == player_id:
        own = Game.objects.filter(player=player_id).order_by("-created_at")
        newest = Game.objects.filter(id__in=own[:GAMES_SEARCHED])
    else:
        listed = listed_seats(player_id).order_by("-created_at").values("game")
        newest = Game.objects.filter(id__in=listed[:GAMES_SEARCHED])
    games = newest.filter(revealed=True, moves__gte=FEWEST_MOVES)
    return list(games.order_by("-finished_at")[:GAMES_SHOWN])
