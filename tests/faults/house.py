"""A duel against the house, to break a server in the middle of."""

from duel2048.engine import house
from duel2048.engine.game import new_game, play
from duel2048.engine.rules import Rules
from tools.stack import wait_for

RULES = Rules(size=4, goal=64, seconds=120)


def begin(player):
    """Gives the ids of a duel that the house wins in some seconds, and of its game, once that has a move."""
    duel = player.call("POST", "/duels", house="expert", rules=RULES._asdict())
    player.call("POST", f"/duels/{duel['id']}/ready")
    player.socket.wait("progress")
    return duel["id"], duel["players"][1]["game"]


def assert_undisturbed(player, duel_id, game_id):
    """The game is the one that the house plays with no server at all."""
    wait_for(lambda: player.call("GET", f"/duels/{duel_id}")["reason"] == "tile", "the house's win")
    replay = player.call("GET", f"/games/{game_id}/replay")
    game, actions, times = new_game(bytes.fromhex(replay["seed"]), in_duel=True, rules=RULES), [], [0]
    while game.status == "active":
        lot = f"{game_id} {game.seq}"
        times.append(times[-1] + house.wait_ms("expert", game.board, lot))
        actions.append(house.slide("expert", game.board, lot))
        game, _ = play(game, actions[-1])
    assert (replay["actions"], replay["times_ms"]) == (actions, times[1:])
