"""Short ways to the situations that tests are about."""

from duel2048.engine.board import from_rows
from duel2048.games.models import Game

# Sliding left builds 2048.
NEARLY_WON = [[1024, 1024, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 2]]
# Sliding left leaves one empty cell, and neither new tile can merge there.
NEARLY_STUCK = [[8, 16, 32, 64], [16, 32, 64, 128], [8, 16, 32, 64], [0, 32, 64, 128]]


def set_board(game, rows, **fields):
    """Put a position on a game's board. Its replay will no longer verify."""
    Game.objects.filter(id=game["id"]).update(board=from_rows(rows), **fields)


def invite_duel(host, guest):
    """A waiting duel, as the guest sees it."""
    return guest.post(f"/invites/{host.post('/invites')['code']}/accept")


def quick_duel(first, second):
    assert first.put("/queue")["status"] == "waiting"
    return second.put("/queue")["duel"]


def start(clock, duel, *players):
    """Get both ready and let the countdown pass. Gives their games."""
    games = [player.post(f"/duels/{duel['id']}/ready")["game"] for player in players]
    clock.advance(3)
    return games
