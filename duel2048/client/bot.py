"""A strategy at play: duel after duel, rematches included."""

import asyncio
import contextvars
import secrets
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from functools import partial

from duel2048.client import pacing
from duel2048.client.board import Board
from duel2048.client.client import Client
from duel2048.client.errors import ArenaClosed, ClientError, Invalid, PlayerBusy, SeqConflict, SeqGap, WrongSize
from duel2048.client.live import LiveDuel
from duel2048.client.retries import farewell, until_there_is_room
from duel2048.client.screens import Screen
from duel2048.client.strategies import IllegalMove as IllegalMove
from duel2048.client.strategies import Strategy, ask, sizes_for
from duel2048.client.transport import without_none
from duel2048.client.values import Duel, Rules, User
from duel2048.client.wording import name, one_line, outcome, place, terms
from duel2048.engine.board import Direction

QUEUE_REMATCH_SECONDS = 5  # how long an opponent from the queue has to ask for a rematch
CHALLENGE_REMATCH_SECONDS = 15  # the same for a challenger, who is likely a person
READY_SECONDS = 30  # how long a challenger has to get ready; the server would wait ten minutes
QUEUE_SERIES = 3  # duels in a row with one opponent from the queue, or a third would never get a turn
PODIUM = 3


class Bot:
    """Plays a strategy with a client's account. It resigns the duel under way if cancelled, or if the strategy raises.

    The strategy is handed only boards of `sizes`: by default 4, or any for a built-in one.
    """

    def __init__(
        self,
        client: Client,
        strategy: Strategy,
        *,
        pace: pacing.Pace = pacing.full,
        screen: Screen | None = None,
        sizes: Iterable[int] | None = None,
    ) -> None:
        self.client = client
        self.strategy = strategy
        self.pace = pace
        self.screen = screen or Screen()
        self.sizes = set(sizes_for(strategy) if sizes is None else sizes)
        if screen:
            self.show_on(screen)

    def show_on(self, screen: Screen) -> None:
        self.screen = screen
        self.client.on_busy(lambda _: screen.say("The server is full. Waiting for room."))

    def check_size(self, rules: Rules) -> None:
        """Raises WrongSize if the strategy does not play this board."""
        if rules.size not in self.sizes:
            detail = f"That duel is {terms(rules)}, and {rules.size} is not among this bot's sizes."
            raise WrongSize("wrong_size", detail, rules=rules)

    async def allow_mode(self, mode: str) -> None:
        """Add a mode's size to `sizes`. Raises Invalid if the server has no such mode."""
        modes = (await self.client.config()).modes
        if mode not in modes:
            raise Invalid("invalid", f"There is no mode {mode!r}. This server has {', '.join(modes) or 'none'}.")
        self.sizes.add(modes[mode].size)

    async def sign_up(self, username: str | None = None, *, join_code: str | None = None) -> User:
        """Register a bot account. Its password is thrown away, so `client.token` is its only key."""
        username = username or f"bot-{secrets.token_hex(4)}"
        return await until_there_is_room(
            partial(self.client.register, username, secrets.token_urlsafe(), bot=True, join_code=join_code)
        )

    async def play(self, duel: Duel) -> Duel:
        """Play one duel to its end, from wherever it stands."""
        async with self._seated(duel) as live:
            return await self._play(live)

    async def play_series(self, duel: Duel, *, duels: int | None = None) -> list[Duel]:
        """Play a duel and its rematches. Told how many `duels`, it offers them; else it only accepts."""
        return await self._series(duel, duels, offer=duels is not None, seconds=None)

    async def play_queue(self, *, duels: int | None = None, mode: str | None = None) -> list[Duel]:
        """Play quick matches, and a few rematches if asked, until `duels` are finished or else for ever.

        An opponent has 5 seconds to ask for a rematch, and gets at most three duels in a row.
        Among people, a program is cheating, and moderators look for it: use a bot's account.
        """
        if mode is not None:
            await self.allow_mode(mode)
        finished: list[Duel] = []
        while duels is None or len(finished) < duels:
            self.screen.say("Waiting in the queue.")
            duel = await self.client.quick_match(**without_none(mode=mode))
            to_go = min(QUEUE_SERIES, duels - len(finished)) if duels else QUEUE_SERIES
            series = await self._series(duel, to_go, offer=False, seconds=QUEUE_REMATCH_SECONDS)
            finished += [duel for duel in series if duel.status == "finished"]
        return finished

    async def play_house(self, level: str, *, duels: int | None = None, mode: str | None = None) -> list[Duel]:
        """Play the house at a level, until `duels` are played or else for ever. An unfinished duel comes first."""
        if mode is not None:
            await self.allow_mode(mode)
        played: list[Duel] = []
        while duels is None or len(played) < duels:
            try:
                duel = await until_there_is_room(partial(self.client.play_house, level, mode=mode))
            except PlayerBusy:
                duel = await until_there_is_room(lambda: anext(self.client.duels(mode="all", page_size=1)))
            played.append(await self.play(duel))
        return played

    async def play_challenges(self, *, duels: int | None = None, ready_seconds: float = READY_SECONDS) -> list[Duel]:
        """Play whoever invites this account by name, oldest first, until `duels` are finished or else for ever.

        It calls a duel off if the opponent is not ready within `ready_seconds`, and takes a rematch that is offered
        within 15 seconds, unless somebody else is waiting.
        """
        challenges = partial(self.client.challenges, sizes=self.sizes)
        finished: list[Duel] = []
        while duels is None or len(finished) < duels:
            self.screen.say("Waiting for a challenge.")
            duel: Duel | None = await self.client.accept_challenge(sizes=self.sizes)
            while duel:
                async with self._seated(duel) as live:
                    if (await self._play(live, ready_seconds)).status != "finished":
                        break
                    finished.append(live.duel)
                    if len(finished) == duels:
                        break
                    if await until_there_is_room(challenges):
                        break
                    duel = await self._rematch(live, offer=False, seconds=CHALLENGE_REMATCH_SECONDS)
        return finished

    async def play_arena(self, arena: str, *, duels: int | None = None) -> list[Duel]:
        """Play in an arena, given by its id or its link, until it is over or `duels` are finished."""
        found = await until_there_is_room(partial(self.client.arena, arena))
        self.check_size(found.rules)
        if found.host_starts and not found.over:
            self.screen.say(f"{one_line(found.name)} starts when its host says so.")
        elif found.status == "scheduled":
            self.screen.say(f"{one_line(found.name)} starts at {found.starts_at.astimezone():%Y-%m-%d %H:%M}.")
        finished: list[Duel] = []
        try:
            while duels is None or len(finished) < duels:
                self.screen.say(f"Waiting in {one_line(found.name)}.")
                if (duel := await self.play(await self.client.arena_match(found.id))).status == "finished":
                    finished.append(duel)
        except ArenaClosed as refusal:
            found = await until_there_is_room(partial(self.client.arena, found.id))
            if not found.over and found.server_time < found.ends_at:
                if found.me is None:
                    raise  # it came too late, and has no place to wait for
                self.screen.say(one_line(refusal))
            end = await self.client.podium(found.id)
            self.screen.say(f"{one_line(end.arena.name)} is {end.arena.status}.")
            own = [end.arena.me] if end.arena.me and end.arena.me.rank > PODIUM else []
            for row in end.top[:PODIUM] + own:
                self.screen.say(place(row))
        return finished

    async def _series(self, duel: Duel | None, duels: int | None, *, offer: bool, seconds: float | None) -> list[Duel]:
        played: list[Duel] = []
        while duel:
            async with self._seated(duel) as live:
                played.append(await self._play(live))
                if len(played) == duels:
                    break
                duel = await self._rematch(live, offer=offer, seconds=seconds)
        return played

    async def _rematch(self, live: LiveDuel, *, offer: bool, seconds: float | None) -> Duel | None:
        if not live.duel.rematch_until:
            return None
        self._tell(live, "Offering a rematch." if offer else "Open to a rematch.")
        return await live.rematch(offer=offer, seconds=seconds)

    @asynccontextmanager
    async def _seated(self, duel: Duel) -> AsyncIterator[LiveDuel]:
        self.check_size(duel.rules)
        try:
            async with self.client.join(duel.id) as live:
                self.screen.shown = [side for side in self.screen.shown if side.duel.id == duel.id] + [live]
                yield live
        except (ClientError, GeneratorExit):
            raise  # the server is at fault, and the bot may be back with its token
        except BaseException:
            # Or the opponent would wait out the clock. Resigning a duel that is over changes nothing.
            await farewell(self.client.resign(duel.id))
            raise

    async def _play(self, live: LiveDuel, ready_seconds: float | None = None) -> Duel:
        self._tell(live, f"{name(live.me)} v {name(live.opponent)}.")
        self._tell(live, f"Rules: {terms(live.duel.rules)}.")
        self._tell(live, f"Watch: {self.client.watch_url(live.duel.id)}")
        await live.ready(seconds=ready_seconds)
        # A server that goes back to a backup can make a stuck board playable, or the duel wait again.
        while not live.duel.over:
            if live.playing:
                await self._move(live)
            elif live.duel.status == "waiting":
                await live.ready(seconds=ready_seconds)
            else:
                await live.until(lambda: live.playing or live.duel.status != "active")
        self._tell(live, outcome(live.duel))
        return live.duel

    async def _move(self, live: LiveDuel) -> None:
        board = live.game.board
        due = time.monotonic() + self.pace(board)
        thought = _think(self.strategy, board, live.connection.notify)
        await live.until(lambda: thought.done() or not live.playing)
        if thought.done():
            direction = thought.result()
            await live.until(lambda: not live.playing, seconds=due - time.monotonic())
            if live.game.board == board:
                with suppress(SeqConflict, SeqGap):  # another device moved, or the server went back: think again
                    await live.move(direction)

    def _tell(self, live: LiveDuel, text: str) -> None:
        if self.screen.shown[:1] == [live]:  # two bots on one screen would say everything twice
            self.screen.say(text)


def _think(strategy: Strategy, board: Board, when_done: Callable[[], None]) -> Future[Direction]:
    """On a thread, so that the socket stays alive. The answer may be abandoned, so a daemon: it holds up no exit."""
    loop, thought = asyncio.get_running_loop(), Future[Direction]()

    def work() -> None:
        try:
            thought.set_result(ask(strategy, board))
        except BaseException as error:
            thought.set_exception(error)
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(when_done)

    threading.Thread(target=contextvars.copy_context().run, args=[work], daemon=True).start()
    return thought
