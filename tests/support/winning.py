"""Honest games that reach 2048, found by a player who knows the seed."""

from functools import cache
from unittest import mock

from duel2048.engine.board import legal_slides
from duel2048.engine.game import new_game, play
from duel2048.games import store

SEED = bytes(range(32))


@cache
def winning_slides(seed=SEED, width=16):
    """Slides that all move, of which the last builds 2048."""
    beam = [(new_game(seed, in_duel=True), ())]
    while True:
        reached = {}
        for game, path in beam:
            for way in legal_slides(game.board):
                after, _ = play(game, way)
                if after.won:
                    return (*path, way)
                reached[after.board] = after, (*path, way)
        beam = sorted(reached.values(), key=lambda found: -found[0].score)[:width]
        if not beam:
            return winning_slides(seed, width * 2)


def start_on(player, seed=SEED):
    with mock.patch.object(store, "new_seed", return_value=seed):
        return player.post("/games", expect=201)


def send_all(player, game, actions):
    """Any number of actions, in full batches. Gives the game after them."""
    for start in range(0, len(actions), 256):
        reply = player.send(game, *actions[start : start + 256], seq=game["seq"] + 1)
        assert reply["stopped"] is None
        game = reply["game"]
    return game


def won_game(player):
    """A solo game paused at its win, whose replay verifies."""
    return send_all(player, start_on(player), winning_slides())
