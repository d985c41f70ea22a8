"""The way in for every move, and its fast path: the rule on a cached state, stored by the writer.

The cache is only a guess. A write checks it, and nothing but a committed write is answered from it.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from uuid import UUID

from django.conf import settings
from msgspec.structs import replace

from duel2048.common import clock
from duel2048.common.database import threads
from duel2048.common.database.watchdog import WATCHDOG
from duel2048.common.events.event import Event
from duel2048.common.limits import shares
from duel2048.common.limits.turns import Turns
from duel2048.engine.board import DIRECTIONS
from duel2048.games import log
from duel2048.games.events import Audience, audience_of, game_changed
from duel2048.games.state import GameState, state_of
from duel2048.play import plain
from duel2048.play.replies import PlayedShape, reply_to
from duel2048.play.rules import Inputs, Outcome, advance
from duel2048.play.writer import Writer

CACHED_GAMES = 20_000
MOST_BY_HAND = 32  # actions in one input. More come from a program, and must not hold up people
LONGEST_REST_SECONDS = 0.1
WORKER_GOES_FIRST_MS = 500
LOOK_AGAIN_SECONDS = 0.125
_SLIDES = frozenset(DIRECTIONS)
# A wait for the threads interrupts duels, so the sockets of one address cannot make a line there.
_TURNS = Turns(2)

# A server sets it as it starts. With none, as under Django's test client, every move takes the plain path.
fast_path: "FastPath | None" = None


async def submit(game_id: UUID, user_id: UUID, inputs: Inputs) -> PlayedShape:
    """The reply to inputs, once they are committed: by the writer if it can, or else in a transaction."""
    WATCHDOG.check()
    shares.charge_actions(len(inputs.actions))
    fast = await fast_path.submit(game_id, user_id, inputs) if fast_path else None
    played = fast or await _submit_plainly(game_id, user_id, inputs)
    if played.steps and played.game.duel:
        shares.waive(shows_lateness=fast is not None)
    return played


async def _submit_plainly(game_id: UUID, user_id: UUID, inputs: Inputs) -> PlayedShape:
    if len(inputs.actions) > MOST_BY_HAND:
        return await threads.FOR_BULK.run(_submit_and_rest, game_id, user_id, inputs)
    async with _TURNS.of(shares.address_in_hand()):
        return await threads.FOR_MOVES.run(plain.submit, game_id, user_id, inputs)


def _submit_and_rest(game_id: UUID, user_id: UUID, inputs: Inputs) -> PlayedShape:
    """The rest leaves the interpreter, and SQLite's write lock, to people for two thirds of the time."""
    started = time.monotonic()
    try:
        return plain.submit(game_id, user_id, inputs)
    finally:
        if settings.RATE_LIMITS:
            time.sleep(min(2 * (time.monotonic() - started), LONGEST_REST_SECONDS))


class FastPath:
    def __init__(self, publish: Callable[[Sequence[Event]], None]) -> None:
        self._publish = publish
        self.writer = Writer()
        self.waited_seconds = self.writer.waited_seconds
        # Ids are compared as numbers throughout, since a UUID's own methods are in Python.
        self._cache: OrderedDict[int, tuple[GameState, Audience]] = OrderedDict()
        self._pace: int = settings.PACE

    async def submit(self, game_id: UUID, user_id: UUID, inputs: Inputs) -> PlayedShape | None:
        """None means that nothing was stored, and the plain path must answer."""
        if not _SLIDES.issuperset(inputs.actions):
            return None
        before, audience = self._cache.pop(game_id.int, (None, None))
        outcome = self._try(before, user_id, inputs)
        if not (outcome and outcome.steps):
            before, audience = await self._read(game_id), None  # a guest's game can have changed hands
            outcome = self._try(before, user_id, inputs)
        if before is None or outcome is None:
            return None
        if not outcome.steps:
            return reply_to(outcome) if _holds_without_lock(outcome) else None
        if not (_is_ordinary(outcome) and await self.writer.write((before, outcome.state))):
            return None
        played, audience = reply_to(outcome), audience or audience_of(before)
        self._remember(outcome.state, audience)
        self._publish(game_changed(outcome.state, played.game, audience))
        return played

    async def close(self) -> None:
        await self.writer.close()

    async def _read(self, game_id: UUID) -> GameState | None:
        """When the clock has just run out, let the worker end the duel: it ends many at once, off this process."""
        while (row := await self.writer.read(game_id)) and row.ends_at and not row.revealed:
            if not 0 <= clock.now_ms() - clock.to_ms(row.ends_at) < WORKER_GOES_FIRST_MS:
                break
            await asyncio.sleep(LOOK_AGAIN_SECONDS)
            WATCHDOG.check()
        return state_of(row) if row else None

    def _try(self, state: GameState | None, user_id: UUID, inputs: Inputs) -> Outcome | None:
        if state is None or state.player.int != user_id.int or inputs.seq <= state.game.seq:
            return None
        if state.duel is None and log.is_full(state.tail, len(inputs.actions)):
            return None  # sealing a solo game's tail stores its undo stack too
        return advance(state, inputs, clock.now_ms(), self._pace)

    def _remember(self, state: GameState, audience: Audience) -> None:
        if log.is_full(state.tail):
            state = replace(state, tail=b"")
        if state.game.history:
            state = replace(state, game=state.game._replace(history=()))
        self._cache[state.id.int] = state, audience
        if len(self._cache) > CACHED_GAMES:
            self._cache.popitem(last=False)


def _holds_without_lock(outcome: Outcome) -> bool:
    """Whether a refusal is true of a row that was read just now. A bot at full pace meets these often."""
    code = outcome.stop and outcome.stop.code
    return code in ("too_fast", "seq_gap") or (code == "game_over" and outcome.state.revealed)


def _is_ordinary(outcome: Outcome) -> bool:
    """A win or an ending touches other rows."""
    return outcome.state.game.status == "active"
