"""A WebSocket that outlives its sockets: it reconnects, subscribes again and resends what had no reply."""

import asyncio
import itertools
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, Self
from urllib.parse import quote

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from duel2048.client.clock import ServerClock
from duel2048.client.decoding import decode, decode_refusal, parse
from duel2048.client.errors import (
    BadReply,
    ClientError,
    RateLimited,
    TooFast,
    Unauthenticated,
    Unavailable,
    Unreachable,
)
from duel2048.client.events import EVENT_TYPES, ArenaChanged, DuelChanged, Event, Hello
from duel2048.client.inputs import deliver
from duel2048.client.retries import Retries
from duel2048.client.transport import USER_AGENT, Transport, cause_of
from duel2048.client.values import Duel, Game, Played, User
from duel2048.engine.game import Action

BAD_TOKEN = 4401
HEARTBEAT_SECONDS = 5  # a socket that died silently is noticed within two of these
REPLY_SECONDS = 20
UNREAD_EVENTS = 1000

Frame = dict[str, Any]

_ALL_DUELS: Frame = {"feed": "duels"}


class Connection:
    """Made by `Client.connect`. `async for event in connection` gives what the server pushes."""

    hello: Hello  # the latest
    clock: ServerClock

    def __init__(self, transport: Transport, *, all_sizes: bool = False) -> None:
        self.listeners: list[Callable[[Event], None]] = []  # called with each event as it arrives
        self._transport = transport
        self._path = "/ws/v1?size=all" if all_sizes else "/ws/v1"
        self._socket: ClientConnection | None = None
        self._failure: BaseException | None = None
        self._changed = asyncio.Event()
        self._refs = itertools.count(1)
        self._replies: dict[int, asyncio.Future[Frame | None]] = {}  # None: the socket closed first
        self._subscribed: list[Frame] = []
        self._feeds: dict[str, Frame] = {}  # by the name that each was asked for under
        self._unread: deque[Event] = deque(maxlen=UNREAD_EVENTS)

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._stay_connected())
        try:
            await self.until(lambda: self.connected)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    @property
    def connected(self) -> bool:
        return self._socket is not None

    @property
    def reconnecting(self) -> bool:
        return not self.connected and not self._failure

    async def __aiter__(self) -> AsyncIterator[Event]:
        while True:
            await self.until(lambda: bool(self._unread))
            yield self._unread.popleft()

    async def until(self, condition: Callable[[], bool]) -> None:
        """Wait for frames until the condition holds. Raises if the connection is lost for good."""
        while not condition():
            if self._failure:
                raise self._failure
            await self._changed.wait()

    def notify(self) -> None:
        """Have every `until` look at its condition again."""
        self._changed.set()
        self._changed = asyncio.Event()

    async def send_inputs(self, game_id: str, seq: int, actions: Sequence[Action]) -> Played:
        """One batch, numbered by the caller. `play` does the numbering."""
        frame = {"type": "input", "game": game_id, "seq": seq, "actions": list(actions)}
        return decode(await self._request(frame), Played)

    async def play(self, game: Game, *actions: Action) -> Game:
        """As `Client.play`, over the socket."""
        return await deliver(self.send_inputs, game, actions)

    async def react(self, duel_id: str, emoji: str) -> None:
        """Sent once: if the socket drops, a lost emoji is better than a doubled one."""
        await self._request({"type": "react", "duel": duel_id, "emoji": emoji}, repeatable=False)

    async def subscribe(self, duel_id: str) -> Duel:
        """Spectate a duel: its events arrive from now on."""
        return decode(await self._subscribe({"duel": duel_id}), DuelChanged).duel

    async def unsubscribe(self, duel_id: str) -> None:
        await self._unsubscribe({"duel": duel_id})

    async def subscribe_arena(self, arena: str) -> ArenaChanged:
        """Watch an arena, given by its id or its link: `ArenaChanged` events arrive from now on."""
        return decode(await self._subscribe({"arena": await self._transport.arena_id(arena)}), ArenaChanged)

    async def unsubscribe_arena(self, arena: str) -> None:
        await self._unsubscribe({"arena": await self._transport.arena_id(arena)})

    async def subscribe_feed(self, *, user: str | None = None) -> None:
        """Hear `Feed` events: of every listed duel, or of those of one username. Any during an outage are lost."""
        await self._subscribe(await self._feed(user))

    async def unsubscribe_feed(self, *, user: str | None = None) -> None:
        known = self._feeds.get(user.lower()) if user else None
        await self._unsubscribe(known or await self._feed(user))

    async def subscribe_cases(self) -> None:
        """For a moderator: hear a `NewCase` for each. Any during an outage are lost, so list them at each `Hello`."""
        await self._subscribe({"feed": "cases"})

    async def unsubscribe_cases(self) -> None:
        await self._unsubscribe({"feed": "cases"})

    async def ping(self) -> datetime:
        """The server's time."""
        server_time = decode((await self._request({"type": "ping"})).get("server_time"), datetime)
        self.clock.observe(server_time)
        return server_time

    async def _feed(self, user: str | None) -> Frame:
        """A player's feed is asked for by their id, since their name may have changed by the next reconnect."""
        if not user:
            return _ALL_DUELS
        player = decode(await self._transport.call("GET", f"/users/{quote(user, safe='')}"), User)
        feed = self._feeds[user.lower()] = _ALL_DUELS | {"user": player.id}
        return feed

    async def _subscribe(self, fields: Frame) -> Frame:
        self._forget(fields)
        self._subscribed.append(fields)  # first, in case the socket drops just after the reply
        try:
            return await self._request({"type": "subscribe"} | fields)
        except ClientError:
            self._forget(fields)
            raise

    async def _unsubscribe(self, fields: Frame) -> None:
        self._forget(fields)
        await self._request({"type": "unsubscribe"} | fields)

    def _forget(self, fields: Frame) -> None:
        self._subscribed = [each for each in self._subscribed if each != fields]

    async def _request(self, frame: Frame, *, repeatable: bool = True) -> Frame:
        retries = Retries(self._transport.patience)
        while True:
            reply = await self._request_once(frame)
            if reply is None:
                if not repeatable:
                    return {}
                # No pause, so that frames go out again in their first order.
                await retries.wait(Unreachable(f"{self._transport.url} keeps dropping the socket."), 0)
            elif reply.get("type") == "error":
                refusal = decode_refusal(reply)
                passing = (RateLimited, TooFast, Unavailable) if repeatable else RateLimited
                if not isinstance(refusal, passing):
                    raise refusal
                if isinstance(refusal, Unavailable) and refusal.cause == "busy":
                    self._transport.on_busy(refusal)
                await retries.wait(refusal, refusal.retry_after)
            else:
                return reply

    async def _request_once(self, frame: Frame) -> Frame | None:
        await self.until(lambda: self.connected)
        socket, ref = self._socket, next(self._refs)
        assert socket
        reply = self._replies[ref] = asyncio.Future[Frame | None]()
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                with suppress(ConnectionClosed):  # the reader sees it too, and answers None
                    await socket.send(msgspec.json.encode(frame | {"ref": ref}), text=True)
                return await reply
        except TimeoutError:
            await socket.close()
            return None
        finally:
            del self._replies[ref]

    async def _stay_connected(self) -> None:
        self._retries = Retries(self._transport.patience)
        try:
            while True:
                try:
                    await self._use_one_socket()
                except (OSError, WebSocketException) as error:
                    await self._retries.wait(self._passing_failure(error))
        except Exception as error:
            self._failure = error
        finally:
            self._failure = self._failure or ClientError("The connection is closed.")
            self.notify()

    def _passing_failure(self, error: Exception) -> Unreachable:
        """The error to raise if this goes on. Raises now if trying again cannot help."""
        url = self._transport.url
        if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == BAD_TOKEN:
            if not self._transport.token:
                raise Unauthenticated("unauthenticated", f"{url} is private. Sign in first.")
            raise Unauthenticated("unauthenticated", "The token is wrong or revoked, or its account is banned.")
        if isinstance(error, InvalidStatus) and (status := error.response.status_code) < 500 and status != 429:
            raise BadReply(f"{url} takes no WebSocket at /ws/v1 (HTTP {status}).")
        return Unreachable(f"Cannot reach {url}: {cause_of(error)}.")

    async def _use_one_socket(self) -> None:
        async with connect(
            f"ws{self._transport.url.removeprefix('http')}{self._path}",
            user_agent_header=USER_AGENT,
            compression=None,
            ping_interval=HEARTBEAT_SECONDS,
            ping_timeout=HEARTBEAT_SECONDS,
            close_timeout=1,
        ) as socket:
            await socket.send(msgspec.json.encode({"type": "auth", "token": self._transport.token}), text=True)
            async with asyncio.timeout(REPLY_SECONDS):
                while (frame := _frame(await socket.recv())).get("type") != "hello":
                    pass
            self._transport.answered = True
            self._retries = Retries(self._transport.patience)
            self._socket = socket
            resubscribing = asyncio.create_task(self._resubscribe(socket, list(self._subscribed)))
            try:
                while True:
                    self._receive(frame)
                    frame = _frame(await socket.recv())
            finally:
                self._socket = None
                resubscribing.cancel()
                for reply in self._replies.values():
                    if not reply.done():
                        reply.set_result(None)
                self.notify()

    async def _resubscribe(self, socket: ClientConnection, subscriptions: list[Frame]) -> None:
        for fields in subscriptions:
            try:
                await self._request({"type": "subscribe"} | fields)
            except (RateLimited, Unavailable, Unreachable):
                await socket.close()  # start over, rather than fall silent about a duel
                return
            except ClientError:
                self._forget(fields)

    def _receive(self, frame: Frame) -> None:
        if kind := EVENT_TYPES.get(str(frame.get("type"))):
            event = decode(frame, kind)
            if isinstance(event, Hello):
                self.hello, self.clock = event, ServerClock(event.server_time)
            elif isinstance(event, DuelChanged):
                self.clock.observe(event.duel.server_time)
            self._unread.append(event)
            for listener in self.listeners:
                listener(event)
        reply = self._replies.get(frame.get("ref", 0))
        if reply and not reply.done():
            reply.set_result(frame)
        self.notify()


def _frame(message: str | bytes) -> Frame:
    return decode(parse(message), Frame)
