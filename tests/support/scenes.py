"""Short ways to the situations that tests are about."""

from duel2048.engine.board import from_rows
from duel2048.engine.duel import FEWEST_MOVES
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


def mark_played(duel):
    """Credit both sides with the moves that make a duel count. Scores stay, and its replays will no longer verify."""
    Game.objects.filter(duel_id=duel["id"], moves__lt=FEWEST_MOVES).update(moves=FEWEST_MOVES)


def make_moves(duel, *players, moves=FEWEST_MOVES):
    """Each really plays until they have made so many. All press the same keys, so their scores are equal."""
    for player in players:
        game = player.get(f"/duels/{duel['id']}")["game"]
        while game["moves"] < moves:
            ways = [("left", "down", "right", "up")[(game["seq"] + n) % 4] for n in range(moves - game["moves"])]
            reply = player.send(game, *ways, seq=game["seq"] + 1)
            assert reply["stopped"] is None
            game = reply["game"]
