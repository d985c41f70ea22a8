from collections.abc import Iterator, Sequence
from contextlib import suppress

from duel2048.engine import game as engine
from duel2048.engine.replay import Fault, Replay, playback
from duel2048.games.log import Input
from duel2048.games.models import Game
from duel2048.games.state import rules_of


def play_again(game: Game, inputs: Sequence[Input]) -> Iterator[tuple[engine.Game, engine.Step | None]]:
    """The opening, then the game after each input. A damaged log gives as much as can be played."""
    with suppress(Fault):
        yield from playback(replay_of(game, inputs))


def replay_of(game: Game, inputs: Sequence[Input]) -> Replay:
    """To be played, not checked: it states no result."""
    actions = tuple(entry.action for entry in inputs)
    return Replay(bytes(game.seed), "", actions, 0, b"", game.duel_id is not None, rules=rules_of(game))
