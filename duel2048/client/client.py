"""The client: the routes, and the few loops that every program would write over them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Container, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Self

from duel2048.client import oauth, results
from duel2048.client.addresses import DEFAULT_URL
from duel2048.client.connection import Connection
from duel2048.client.errors import HostBusy, InviteClosed, NotFound, PlayerBusy, Unavailable
from duel2048.client.events import ArenaChanged
from duel2048.client.inputs import deliver
from duel2048.client.live import LiveDuel
from duel2048.client.retries import farewell, until_there_is_room
from duel2048.client.routes import Routes
from duel2048.client.transport import Transport, without_none
from duel2048.client.values import Duel, Game, Invite, Profile, Result, Ticket
from duel2048.engine.board import SIZE
from duel2048.engine.game import Action

POLL_SECONDS = 2


class Client(Routes):
    """One account's way to one server. Use it in `async with`.

    `patience` is for how many seconds a call keeps trying through an outage, a full server or a rate limit.
    """

    def __init__(self, url: str = DEFAULT_URL, token: str | None = None, *, patience: float = 60) -> None:
        super().__init__(Transport(url, token, patience))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._transport.close()

    @property
    def url(self) -> str:
        return self._transport.url

    @property
    def token(self) -> str | None:
        return self._transport.token

    def on_busy(self, tell: Callable[[Unavailable], object]) -> None:
        """Call `tell` each time that a full server puts a call off, in place of logging a warning."""
        self._transport.on_busy = tell

    async def sign_in(
        self,
        name: str,
        *,
        scopes: Sequence[str] = ("play",),
        show: Callable[[str], object] = oauth.open_browser,
        seconds: float = 300,
    ) -> Profile:
        """Ask a player, in their browser on this machine, to let the app called `name` in. Keeps the token.

        `show` is given the consent page's address, and must not block. Raises SignInFailed.
        """
        wanted = scopes.split() if isinstance(scopes, str) else scopes
        self._transport.token = await oauth.get_token(self._transport, name, wanted, show, seconds)
        return await self.me()

    def watch_url(self, duel_id: str) -> str:
        """Where a browser can watch a duel."""
        return f"{self.url}/d/{duel_id}"

    async def play(self, game: Game, *actions: Action) -> Game:
        """Store any number of actions after `game`, each exactly once, and give the game that results.

        The first refusal is raised; its `game` shows how far the actions got.
        """
        return await deliver(self.send_inputs, game, actions)

    def connect(self, *, all_sizes: bool = False) -> Connection:
        """A socket for the account's events, to use in `async with`.

        It hears of boards of every size. Only a server older than 0.3.0 needs `all_sizes` for that.
        """
        return Connection(self._transport, all_sizes=all_sizes)

    @asynccontextmanager
    async def join(self, duel_id: str) -> AsyncIterator[LiveDuel]:
        """Follow a duel over a socket: to play it if it is the account's own, or else to watch."""
        pace = (await self.config()).pace
        async with self.connect() as connection:
            live = LiveDuel(self, connection, await self.duel(duel_id), pace)
            # A player subscribes too: that is what brings the duel's state back after a reconnect.
            await connection.subscribe(duel_id)
            yield live
            if live.duel.game:
                await live.stored()

    async def results_cursor(self) -> str:
        """The cursor after every result so far."""
        return await results.present_cursor(self._transport)

    def results(self, *, after: str | None = None, wait: bool = True) -> AsyncIterator[Result]:
        """Each listed duel that finishes after a cursor, or after now, once and oldest first.

        It waits for more without end. With `wait=False` it stops when it has caught up.
        """
        return results.follow(self._transport, after, wait=wait)

    async def quick_match(self, *, mode: str | None = None) -> Duel:
        """Wait in a mode's queue until there is a duel. Cancelling this leaves the queue."""
        return await self._match(partial(self.enter_queue, **without_none(mode=mode)))

    async def arena_match(self, arena: str, *, nickname: str | None = None) -> Duel:
        """Wait in an arena until there is a duel. Raises ArenaClosed once it is over. Cancelling this is a pause."""
        found = await until_there_is_room(partial(self._transport.arena_id, arena))  # once, not for each renewal
        return await self._match(partial(self.enter_arena, found, nickname=nickname))

    async def podium(self, arena: str) -> ArenaChanged:
        """Wait until an arena is finished or cancelled. Gives it with its first ten standings."""
        async with self.connect() as connection:
            news = await until_there_is_room(partial(connection.subscribe_arena, arena))
            events = aiter(connection)
            while not news.arena.over:
                if isinstance(event := await anext(events), ArenaChanged):
                    news = event
            return news

    async def accepted(self, invite: Invite) -> Duel:
        """Wait until somebody accepts an invite. Raises InviteClosed if it ends any other way."""
        async with self.connect() as connection:
            while (invite := await until_there_is_room(partial(self.invite, invite.code))).status == "open":
                await _news(connection)
        if invite.duel is None:
            raise InviteClosed("invite_closed", f"The invite is {invite.status}.")
        return await self.duel(invite.duel)

    async def challenges(self, *, sizes: Container[int] = (SIZE,)) -> list[Invite]:
        """The open invites of these sizes that name the account, oldest first."""
        invites = [invite async for invite in self.invites() if invite.to and invite.rules.size in sizes]
        me = (await self.me()).id if invites else None
        return [invite for invite in reversed(invites) if invite.host.id != me]

    async def accept_challenge(self, *, sizes: Container[int] = (SIZE,)) -> Duel:
        """Wait until one of `challenges` can be accepted. An unfinished duel comes first, whatever its size."""
        return await until_there_is_room(partial(self._accept_challenge, sizes))

    async def _accept_challenge(self, sizes: Container[int]) -> Duel:
        async with self.connect(all_sizes=True) as connection:
            while not connection.hello.duel:
                for invite in await self.challenges(sizes=sizes):
                    try:
                        return await self.accept_invite(invite.code, size=invite.rules.size)
                    except PlayerBusy:
                        return await anext(self.duels(mode="all", page_size=1))
                    except (HostBusy, InviteClosed, NotFound):
                        continue
                await _news(connection)
            return connection.hello.duel

    async def _match(self, ask: Callable[[], Awaitable[Ticket]]) -> Duel:
        try:
            async with self.connect() as connection:
                while not (duel := (await until_there_is_room(ask)).duel):
                    await _news(connection)
                return duel
        except asyncio.CancelledError:
            await farewell(self.leave_queue())
            raise


async def _news(connection: Connection) -> None:
    """Wait for the next event, or until it is time to ask again anyway."""
    heard: list[object] = []
    connection.listeners.append(heard.append)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await connection.until(lambda: bool(heard))
    finally:
        connection.listeners.remove(heard.append)
