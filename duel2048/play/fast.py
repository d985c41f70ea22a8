"""The fast path of a move: the same rule on a cached state, stored by the writer.

The cache is only a guess. A write checks it, and nothing but a committed write is answered from it.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Sequence
from uuid import UUID

from django.conf import settings
from msgspec.structs import replace

from duel2048.common import clock
from duel2048.common.database.batching import Waiter
from duel2048.common.events.kinds import Event, GameChanged
from duel2048.engine.board import DIRECTIONS
from duel2048.games import log
from duel2048.games.shapes import GameShape, game_changed, show_game
from duel2048.games.state import GameState
from duel2048.play.inputs import Inputs
from duel2048.play.replies import PlayedShape, reply_to
from duel2048.play.rules import Outcome, advance
from duel2048.play.writer import Writer

CACHED_GAMES = 20_000
WORKER_GOES_FIRST_MS = 500
LOOK_AGAIN_SECONDS = 0.125
_SLIDES = frozenset(DIRECTIONS)


class FastPath:
    def __init__(self, publish: Callable[[Sequence[Event]], None]) -> None:
        self._publish = publish
        self._writer = Writer()
        self._cache: OrderedDict[int, GameState] = OrderedDict()  # by the id as a number, which hashes faster
        self._pace: int = settings.PACE

    async def submit(self, game_id: UUID, user_id: UUID, inputs: Inputs) -> PlayedShape | None:
        """The reply, once committed. None means that nothing was stored, and the plain path must answer."""
        if not _SLIDES.issuperset(inputs.actions):
            return None
        before = self._cache.pop(game_id.int, None)
        outcome = self._try(before, user_id, inputs)
        if not (outcome and outcome.steps):
            before = await self._read(game_id)
            outcome = self._try(before, user_id, inputs)
        if before is None or outcome is None:
            return None
        if not outcome.steps:
            return reply_to(outcome) if _holds_without_lock(outcome) else None
        if not (_is_ordinary(outcome) and await self._writer.write((before, outcome.state))):
            return None
        shown = show_game(outcome.state)
        self.committed(outcome.state, shown)
        return reply_to(outcome, shown)

    def foresee(self, game_id: UUID, user_id: UUID, inputs: Inputs) -> tuple[GameState, Outcome] | None:
        """The cached state and what the inputs make of it, if they all apply and the writer may store them.

        With `write` and `committed`, this is the usual case of `submit`, for a caller that cannot afford to await.
        """
        before = self._cache.get(game_id.int)
        outcome = self._try(before, user_id, inputs) if _SLIDES.issuperset(inputs.actions) else None
        if before is None or outcome is None or outcome.stop or not _is_ordinary(outcome):
            return None
        return before, outcome

    def write(self, before: GameState, after: GameState, waiter: Waiter[bool]) -> None:
        del self._cache[before.id.int]
        self._writer.add((before, after), waiter)

    def committed(self, state: GameState, shown: GameShape | None = None) -> GameChanged:
        self._remember(state)
        event = game_changed(state, shown)
        self._publish((event,))
        return event

    def expect(self, game_id: UUID) -> None:
        """Read a game ahead of its first move, such as during the countdown: that move would cost three times more."""
        if game_id.int not in self._cache:
            self._writer.read(game_id).add_done_callback(self._keep_if_news)

    def _keep_if_news(self, reading: asyncio.Future[GameState | None]) -> None:
        state = None if reading.exception() else reading.result()
        if state and state.id.int not in self._cache:
            self._remember(state)

    async def close(self) -> None:
        await self._writer.close()

    async def _read(self, game_id: UUID) -> GameState | None:
        """When the clock has just run out, let the worker end the duel: it ends many at once, off this process."""
        while (state := await self._writer.read(game_id)) and state.ends_ms and not state.revealed:
            if not 0 <= clock.now_ms() - state.ends_ms < WORKER_GOES_FIRST_MS:
                break
            await asyncio.sleep(LOOK_AGAIN_SECONDS)
        return state

    def _try(self, state: GameState | None, user_id: UUID, inputs: Inputs) -> Outcome | None:
        if state is None or state.player.int != user_id.int or inputs.seq <= state.game.seq:
            return None
        return advance(state, inputs, clock.now_ms(), self._pace)

    def _remember(self, state: GameState) -> None:
        if log.is_full(state.tail):
            state = replace(state, tail=b"")
        if state.game.history:
            state = replace(state, game=state.game._replace(history=()))
        self._cache[state.id.int] = state
        if len(self._cache) > CACHED_GAMES:
            self._cache.popitem(last=False)


def _holds_without_lock(outcome: Outcome) -> bool:
    """Whether a refusal is true of a row that was read just now. A bot at full pace meets these often."""
    code = outcome.stop and outcome.stop.code
    return code in ("too_fast", "seq_gap") or (code == "game_over" and outcome.state.revealed)


def _is_ordinary(outcome: Outcome) -> bool:
    """A win or an ending touches other rows, and so does sealing a solo game's tail, for its undo stack."""
    state = outcome.state
    return state.game.status == "active" and (state.duel is not None or not log.is_full(state.tail))
