"""Games to analyse, made with no server."""

import random

from duel2048.engine import tiles
from duel2048.engine.board import DIRECTIONS
from duel2048.engine.game import new_game, play
from duel2048.engine.replay import Replay
from duel2048.engine.rules import usual_rules
from duel2048.engine.strategies import choose


def replay_of(level="casual", *, size=4, inputs=300, seed=bytes(32), undos=0.0, any_key=0.0):
    """`undos` and `any_key` are the shares of inputs that are an undo, and a slide at random that may be blocked."""
    game, actions, lots = new_game(seed, rules=usual_rules(size)), [], random.Random(seed)
    while game.status != "finished" and len(actions) < inputs:
        if game.status == "paused":
            actions.append("continue")
        elif game.undos_left and lots.random() < undos:
            actions.append("undo")
        elif lots.random() < any_key:
            actions.append(lots.choice(DIRECTIONS))
        else:
            actions.append(choose(level, game.board, lots.choice))
        game = play(game, actions[-1])[0]
    return Replay(seed, tiles.commitment(seed), tuple(actions), game.score, game.board, rules=game.rules)
