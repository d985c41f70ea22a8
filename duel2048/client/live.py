"""A duel as it happens, for a player or a spectator."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from duel2048.client.connection import Connection
from duel2048.client.errors import ClientError, DuelClosed, GameOver, InputRefused, PlayerBusy, SeqGap
from duel2048.client.events import DuelChanged, Event, GameChanged, Hello, Progress, Reaction
from duel2048.client.retries import until_there_is_room
from duel2048.client.routes import Routes
from duel2048.client.values import Duel, Game, Player
from duel2048.client.view import View, view_after
from duel2048.engine.board import Direction
from duel2048.engine.duel import pace_wait_ms

READY_SECONDS = 10  # a `ready` lapses after 30


class LiveDuel:
    """Made by `Client.join`. `duel` is always the latest state, whatever order news arrives in."""

    def __init__(self, routes: Routes, connection: Connection, duel: Duel, pace: int) -> None:
        self.duel = duel
        self.connection = connection
        self.reactions: dict[str, Reaction] = {}  # each player's latest, by user id
        self._routes = routes
        self._pace = pace
        self._turn = asyncio.Lock()
        self._reconnected = False
        self._unconfirmed: dict[int, Direction] = {}  # what `slide` has sent, by `seq`
        self._last_sending: asyncio.Task[None] | None = None
        self._failure: ClientError | None = None  # of a slide, until it is raised
        self._moves_shown = 0
        connection.listeners.append(self._hear)

    @property
    def game(self) -> Game:
        if self.duel.game is None:
            raise ValueError("A spectator has no game.")
        return self.duel.game

    @property
    def view(self) -> View:
        """What to show the player: `game`, with the slides on top that are not yet stored."""
        return view_after(self.game, [way for seq, way in self._unconfirmed.items() if seq > self.game.seq])

    @property
    def taken_back(self) -> int:
        """How many slides were in `view`, but reached the server after the end."""
        return max(0, self._moves_shown - self.game.moves) if self.game.status == "finished" else 0

    @property
    def me(self) -> Player:
        return next(player for player in self.duel.players if player.game == self.game.id)

    @property
    def opponent(self) -> Player:
        return next(player for player in self.duel.players if player.game != self.game.id)

    @property
    def playing(self) -> bool:
        """Whether there is a move to make: the duel is active and the board is not stuck."""
        return self.duel.status == "active" and (bool((view := self.view).legal) or not view.whole)

    @property
    def seconds_left(self) -> float | None:
        """By the server's clock; None until both are ready. It stands still once the duel is over."""
        starts_at, ends_at = self.duel.starts_at, self.duel.ends_at
        if not starts_at or not ends_at:
            return None
        now = self.duel.finished_at or self.connection.clock.now()
        return max(0, (ends_at - max(now, starts_at)).total_seconds())

    async def ready(self, *, seconds: float | None = None) -> None:
        """Say ready, and return when the countdown is over, or the duel is.

        If the opponent is not ready within `seconds`, this calls the duel off.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.duel.status == "waiting":
                    with suppress(DuelClosed):
                        self._adopt_duel(await self._routes.ready(self.duel.id))
                    await self.until(lambda: self.duel.status != "waiting", seconds=READY_SECONDS)
        if self.duel.status == "waiting":
            # First, so that resigning cannot lose a duel that starts at this moment.
            self._adopt_duel(await self._routes.withdraw_ready(self.duel.id))
        if self.duel.status == "waiting":
            await self.resign()
        await self.until(lambda: self.duel.over, seconds=self._seconds_until(self.duel.starts_at))

    async def move(self, *directions: Direction) -> bool:
        """Slide, and return once that is stored. False if the game ended before all of it was.

        Calls made at once are stored in the order made. Raises SeqConflict if another device moved first;
        `game` is then what that device made of it. Raises SeqGap if the server has gone back to a backup;
        `duel` and `game` are then the server's.
        """
        # Shielded: a move dropped in flight would leave the next one's `seq` unknown.
        delivery = asyncio.create_task(self._move(directions))
        delivery.add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(delivery)

    async def slide(self, direction: Direction) -> View:
        """Send a slide of `view.legal`, and return as soon as its tile is known, which for a person is at once.

        It waits only for the pace rule, or when the tiles ahead have run out. Once the game is over it does nothing.
        What `move` would raise is raised by this call or the next, or by `stored`.
        """
        async with self._turn:
            await self.connection.until(lambda: self.view.whole)
            await self._keep_pace(self._last_seq + 1)
            self._raise_failure()
            if direction in self.view.legal:
                before = replace(self.game, seq=self._last_seq)
                earlier = self._last_sending if self._unconfirmed else None
                self._unconfirmed[before.seq + 1] = direction
                self._moves_shown = self.view.moves
                self._last_sending = asyncio.create_task(self._send_slide(before, direction, earlier))
                await self.connection.until(lambda: self.view.whole)
                self._raise_failure()
            elif self.view.legal:
                raise ValueError(f"{direction!r} is not one of the legal slides: {', '.join(self.view.legal)}.")
            return self.view

    async def stored(self) -> Game:
        """The game, once the server has answered every `slide`."""
        if self._last_sending:
            await asyncio.shield(self._last_sending)
        self._raise_failure()
        return self.game

    @property
    def _last_seq(self) -> int:
        return max([self.game.seq, *self._unconfirmed])

    async def _send_slide(self, before: Game, direction: Direction, earlier: asyncio.Task[None] | None) -> None:
        seq = before.seq + 1
        try:
            if earlier:
                # It may overtake an earlier one that has to be sent again. It then goes again too, in its turn.
                with suppress(InputRefused):
                    self._adopt_game(await self.connection.play(before, direction))
                    self._unconfirmed.pop(seq, None)
                await earlier
            if seq in self._unconfirmed and not await self._deliver(before, (direction,)):
                self._unconfirmed.clear()
        except ClientError as failure:
            self._failure, self._moves_shown = self._failure or failure, 0
            self._unconfirmed.clear()
        finally:
            self._unconfirmed.pop(seq, None)
            self.connection.notify()

    def _raise_failure(self) -> None:
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    async def _move(self, directions: tuple[Direction, ...]) -> bool:
        async with self._turn:
            game = await self.stored()
            await self._keep_pace(game.seq + 1)
            return await self._deliver(game, directions)

    async def _keep_pace(self, seq: int) -> None:
        if self.duel.starts_at:
            since_start = int(-1000 * self._seconds_until(self.duel.starts_at))
            await asyncio.sleep(pace_wait_ms(seq, since_start, self._pace) / 1000)

    async def _deliver(self, game: Game, directions: tuple[Direction, ...]) -> bool:
        try:
            self._adopt_game(await self.connection.play(game, *directions))
        except SeqGap:
            self._start_over(await self._routes.duel(self.duel.id))
            raise
        except InputRefused as refusal:
            if refusal.game:
                self._adopt_game(refusal.game)
            if isinstance(refusal, GameOver):
                return False
            raise
        return True

    async def react(self, emoji: str) -> None:
        await self.connection.react(self.duel.id, emoji)

    async def resign(self) -> Duel:
        self._adopt_duel(await self._routes.resign(self.duel.id))
        return self.duel

    async def result(self) -> Duel:
        """The duel, once it is over."""
        await self.until(lambda: self.duel.over)
        return self.duel

    async def rematch(self, *, offer: bool = True, seconds: float | None = None) -> Duel | None:
        """The next duel, or None if there is none within `seconds` (by default, the server's window).

        With `offer=False` it waits for the opponent's offer, and accepts that. A full server is waited for.
        """
        await self.result()
        window = self._seconds_until(self.duel.rematch_until)
        deadline = asyncio.get_running_loop().time() + (window if seconds is None else min(seconds, window))

        def settled() -> bool:
            return bool(self.duel.next or self.duel.rematch_declined_by or not self.duel.rematch_until)

        def seconds_left() -> float:
            return deadline - asyncio.get_running_loop().time()

        if not offer:
            await self.until(lambda: settled() or self.opponent.wants_rematch, seconds=seconds_left())
        if not settled() and (offer or self.opponent.wants_rematch):
            with suppress(DuelClosed, PlayerBusy):
                self._adopt_duel(await until_there_is_room(partial(self._routes.offer_rematch, self.duel.id)))
                if not await self.until(lambda: settled() or not self.me.wants_rematch, seconds=seconds_left()):
                    withdraw = partial(self._routes.decline_rematch, self.duel.id)
                    self._adopt_duel(await until_there_is_room(withdraw))
        return await self._routes.duel(self.duel.next) if self.duel.next else None

    async def until(self, condition: Callable[[], bool], *, seconds: float | None = None) -> bool:
        """Wait until the condition holds, or `seconds` have passed; the answer is whether it holds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.connection.until(condition)
        return condition()

    def _seconds_until(self, moment: datetime | None) -> float:
        return self.connection.clock.seconds_until(moment) if moment else 0

    def _hear(self, event: Event) -> None:
        match event:
            case Hello():
                self._reconnected = True
            case DuelChanged(duel) if duel.id == self.duel.id and self._reconnected:
                self._start_over(duel)
            case DuelChanged(duel) if duel.id == self.duel.id:
                self._adopt_duel(duel)
            case GameChanged(game) if game.duel == self.duel.id:
                self._adopt_game(game)
            case Progress() if event.duel == self.duel.id:
                self._adopt_progress(event.player, event)
            case Reaction() if event.duel == self.duel.id:
                self.reactions[event.player] = event

    def _start_over(self, stored: Duel) -> None:
        """A server that was restored from a backup is behind what it said before, and is right all the same."""
        self.duel, self._reconnected = stored, False
        self.connection.notify()

    def _adopt_duel(self, news: Duel) -> None:
        older, self.duel = sorted((self.duel, news), key=lambda duel: duel.version)
        # Progress does not raise the version, so the older duel may still hold the later moves.
        for player in older.players:
            self._adopt_progress(player.user.id, player)
        if older.game:
            self._adopt_game(older.game)

    def _adopt_game(self, news: Game) -> None:
        known = self.duel.game
        if known is None or _age(news) > _age(known):
            self.duel = replace(self.duel, game=news)
            stuck = not news.board.legal
            progress = Progress(self.duel.id, news.player, news.seq, news.moves, news.score, news.best_tile, stuck)
            self._adopt_progress(news.player, progress)

    def _adopt_progress(self, user_id: str, news: Progress | Player) -> None:
        fields = {name: getattr(news, name) for name in ("seq", "moves", "score", "best_tile", "stuck")}
        players = (
            replace(player, **fields) if player.user.id == user_id and news.seq > player.seq else player
            for player in self.duel.players
        )
        self.duel = replace(self.duel, players=tuple(players))
        self.connection.notify()


def _age(game: Game) -> tuple[int, bool, bool]:
    return game.seq, game.status == "finished", game.seed is not None
