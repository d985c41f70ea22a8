"""One socket's client: who it is, and what it has been told, so that nothing old or repeated is sent.

Games are looked up for every move, so they are kept by `id.int`, which hashes several times faster than the id.
"""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from duel2048.common import clock
from duel2048.common.events.kinds import GameChanged
from duel2048.gateway import frames
from duel2048.gateway.wire import Wire

OWN_GAMES_KEPT = 64


@dataclass(slots=True)
class Following:
    """What a socket knows of a duel that it plays in or watches."""

    version: int = 0
    seqs: dict[int, int] = field(default_factory=dict)  # by game
    playing: bool = False
    subscribed: bool = False


class Peer:
    __slots__ = (
        "_held", "_sending_to", "checked_at", "following", "opened_at", "presence", "ranks", "token", "user", "wire",
    )  # fmt: skip

    def __init__(self, wire: Wire, user: UUID | None, token: UUID | None, presence: int) -> None:
        self.wire, self.user, self.token, self.presence = wire, user, token, presence
        self.opened_at: datetime = clock.now()
        self.checked_at = self.opened_at
        self.following: dict[UUID, Following] = {}
        self.ranks: dict[int, int] = {}  # of its own games
        self._sending_to: UUID | None = None
        self._held: GameChanged | None = None

    def tell_own_game(self, event: GameChanged) -> None:
        if event.rank <= self.ranks.get(event.game.int, -1):
            return
        if self._sending_to is not None and event.game.int == self._sending_to.int:
            # This may be the socket's own input, seen before its reply.
            if self._held is None or self._held.rank < event.rank:
                self._held = event
        else:
            self.saw_own_game(event.game, event.rank)
            self.wire.push(frames.game_changed(event.game_json))

    def tell_progress(self, following: Following, event: GameChanged) -> None:
        seq = event.rank // 2
        if seq > following.seqs.get(event.game.int, 0):
            following.seqs[event.game.int] = seq
            self.wire.push(event.progress_frame)

    def saw_own_game(self, game: UUID, rank: int) -> None:
        self.ranks[game.int] = max(rank, self.ranks.pop(game.int, rank))
        if len(self.ranks) > OWN_GAMES_KEPT:
            del self.ranks[next(iter(self.ranks))]

    def begin_input(self, game: UUID) -> None:
        self._sending_to = game

    def end_input(self) -> None:
        held, self._held, self._sending_to = self._held, None, None
        if held:
            self.tell_own_game(held)
