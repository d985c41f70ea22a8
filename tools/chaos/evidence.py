"""All that a run leaves for the checks."""

from dataclasses import dataclass
from functools import cached_property

from duel2048.engine import replay as replays
from duel2048.engine.game import Game
from duel2048.engine.replay_file import Unreadable, replay_from
from tools.chaos.apps import Revocation
from tools.chaos.diary import Diary, Result
from tools.chaos.ledger import Ledger


@dataclass
class Evidence:
    diaries: dict[str, Diary]  # by user
    ledger: Ledger
    ailments: list[str]  # of the stack's parts, and errors that the clients met
    followed: list[tuple[str, Result]]  # each duel that the reader of `GET /results` got, in order
    revocations: list[Revocation]
    classic_seconds: int

    @cached_property
    def playbacks(self) -> dict[str, list[Game]]:
        """Each game at every `seq`, by the engine. One whose replay cannot be played is left out."""
        games = {}
        for game, document in self.ledger.replays.items():
            try:
                games[game] = [state for state, _ in replays.playback(replay_from(document))]
            except (Unreadable, replays.Fault):
                continue
        return games
