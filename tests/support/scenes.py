"""Short ways to the situations that tests are about."""

from duel2048.engine.board import from_rows
from duel2048.games.models import Game

# Sliding left builds 2048.
NEARLY_WON = [[1024, 1024, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 2]]
# Sliding left leaves one empty cell, and neither new tile can merge there.
NEARLY_STUCK = [[8, 16, 32, 64], [16, 32, 64, 128], [8, 16, 32, 64], [0, 32, 64, 128]]


def nearly_won(rules):
    """Rows on which sliding left builds the goal of these rules."""
    rows = [[0] * rules["size"] for _ in range(rules["size"])]
    rows[0][:2], rows[-1][-1] = [rules["goal"] // 2] * 2, 2
    return rows


def set_board(game, rows, **fields):
    """Put a position on a game's board. Its replay will no longer verify."""
    Game.objects.filter(id=game["id"]).update(board=from_rows(rows), **fields)


def invite_duel(host, guest, **terms):
    """A waiting duel, as the guest sees it."""
    invite = host.post("/invites", terms or None)
    return guest.post(f"/invites/{invite['code']}/accept", {"size": invite["rules"]["size"]} if terms else None)


def quick_duel(first, second, **body):
    assert first.put("/queue", body or None)["status"] == "waiting"
    return second.put("/queue", body or None)["duel"]


def start(clock, duel, *players):
    """Get both ready and let the countdown pass. Gives their games."""
    games = [player.post(f"/duels/{duel['id']}/ready")["game"] for player in players]
    clock.advance(3)
    return games
