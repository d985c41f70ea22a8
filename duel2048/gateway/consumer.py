"""The Channels consumer: it parses each frame, calls its handler, and answers."""

import asyncio
import itertools
import logging
import time
from functools import partial
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from msgspec import UNSET

from accounts.membership import members_only
from duel2048.common import links, metrics
from duel2048.common.errors import Refused, invalid
from duel2048.common.events.event import encode
from duel2048.common.limits import LIMITS, RATES, rates, shares
from duel2048.common.limits.allowance import Allowance
from duel2048.common.limits.load import LOAD, Backlog
from duel2048.common.parsing import parse_bearer, parse_object, parse_struct
from duel2048.gateway import frames, handlers
from duel2048.gateway.closing import Close
from duel2048.gateway.gateway import Gateway
from duel2048.gateway.outbox import Outbox
from duel2048.gateway.peer import Peer

AUTH_SECONDS = 5
CLOSING_SECONDS = 30  # for a client that does not read to take its close code
DROP_EVERY_SECONDS = 0.01  # what it sends meanwhile
FRAMES_IN_A_ROW = 16  # those that need no waiting must not keep the loop from other sockets
_CLOSE_CODES = {
    "unauthenticated": Close.BAD_TOKEN,
    "banned": Close.BAD_TOKEN,
    "limit_reached": Close.FLOODING,
    "invalid": Close.NO_AUTH,
}

logger = logging.getLogger(__name__)


class DuelConsumer(AsyncWebsocketConsumer):
    def __init__(self) -> None:
        super().__init__()
        self._outbox = Outbox()
        self._peer: Peer | None = None
        self._share: shares.Share | None = None
        self._rest_until = 0.0  # no frame is handled before then
        self._backlog = Backlog()
        self._limited: bool = settings.RATE_LIMITS
        self._frames, self._refused_frames = Allowance(RATES.frames_per_socket), Allowance(RATES.frames_per_socket)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop would give each socket a channel, and each frame a task and a trip to a thread."""
        self.scope, self.base_send = scope, send
        self._gateway: Gateway = scope["gateway"]
        await receive()
        await self.accept()
        sending = asyncio.create_task(self._outbox.empty_into(send, links.origin_of_socket(scope)))
        code = Close.SERVER_ERROR
        try:
            await self.connect()
            # In a task of its own, each frame resumes one coroutine, not all those that led here.
            await asyncio.create_task(self._read(receive, sending))
            code = Close.RESTART  # only in a shutdown is the client still there to be told
        except asyncio.CancelledError:  # a shutdown has stopped waiting for it
            code = Close.RESTART
        finally:
            await self.disconnect(code)
            await asyncio.wait([sending], timeout=CLOSING_SECONDS)
            sending.cancel()

    async def _read(self, receive: Any, sending: asyncio.Task[None]) -> None:
        for number in itertools.count(1):
            free_since = time.monotonic()
            if sending.done() or (message := await receive())["type"] != "websocket.receive":
                return
            self._backlog.read_after(time.monotonic() - free_since)
            if self._outbox.closing:
                await asyncio.wait([sending], timeout=DROP_EVERY_SECONDS)
                continue
            if (rest := self._rest_until - time.monotonic()) > 0:
                await asyncio.wait([sending], timeout=rest)
            await self.receive(message.get("text"), message.get("bytes"))
            if number % FRAMES_IN_A_ROW == 0:
                await asyncio.sleep(0)

    async def connect(self) -> None:
        metrics.SOCKETS.inc()
        close = partial(self._outbox.close, Close.NO_AUTH, f"no auth frame within {AUTH_SECONDS} seconds")
        self._auth_timer = asyncio.get_running_loop().call_later(AUTH_SECONDS, close)
        if header := dict(self.scope["headers"]).get(b"authorization", b"").decode("latin-1").strip():
            await self._greet(header=header)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        raw = text_data.encode() if text_data else bytes_data or b""
        if len(raw) > LIMITS.frame_bytes:
            self._outbox.close(Close.TOO_LARGE)
        elif self._peer is None:
            await self._greet(first_frame=raw)
        elif (wait_ms := self._frames.spend() if self._limited else 0) and self._refused_frames.spend():
            self._outbox.close(Close.FLOODING, "flooding")
        else:
            shares.BILL.set(bill := shares.Bill(self._share.address if self._share else None))
            self._peer.await_reply()
            self._peer.reply(await _answer(self._peer, raw, wait_ms))
            if bill.shows_lateness:
                LOAD.note_backlog(self._backlog.answered_after(time.monotonic() - bill.opened_at))
            self._pay(bill)

    def _pay(self, bill: shares.Bill) -> None:
        """A client that is past its share is slowed, and refused nothing. A duel's moves are free, and never slowed."""
        self._rest_until = 0
        if self._share and bill.ms > 0:
            self._share.pay(bill)
            self._rest_until = time.monotonic() + self._share.owed_ms() / 1000

    async def disconnect(self, code: int) -> None:
        metrics.SOCKETS.dec()
        self._auth_timer.cancel()
        self._outbox.close(Close(code))
        if self._peer:
            self._gateway.remove(self._peer)

    async def _greet(self, *, header: str = "", first_frame: bytes = b"") -> None:
        """A refusal here is told by the close code alone, since `hello` is the first frame on a socket."""
        self._auth_timer.cancel()
        try:
            auth = frames.AuthFrame(parse_bearer(header)) if header else _parse_auth(first_frame)
            if auth.token is None and settings.PRIVATE:
                raise members_only()
            network = rates.network_in(self.scope)
            self._peer, token = await self._gateway.admit(self._outbox, auth.token, network)
            self._peer.await_reply()
            hello = await self._gateway.greet(self._peer, token)
            await self._peer.await_topics()
            hello.ref = auth.ref
            self._peer.reply(encode(hello))
            if self._limited:
                self._share = shares.Share((self._peer.user or network, ""), (network, ""))
                if not hello.duel:  # or connecting anew would skip the rest
                    self._pay(shares.Bill())
        except Refused as refusal:
            metrics.REFUSALS.labels(refusal.code).inc()
            reason = refusal.detail.encode("ascii", "replace")[:120].decode()
            self._outbox.close(_CLOSE_CODES.get(refusal.code, Close.TRY_AGAIN_LATER), reason)


def _parse_auth(raw: bytes) -> frames.AuthFrame:
    message = parse_object(raw, "frame")
    if message.get("type") != "auth":
        raise invalid("frame", 'The first must be {"type": "auth", "token": "..."}.')
    return parse_struct({"token": None} | message, frames.AuthFrame)


async def _answer(peer: Peer, raw: bytes, wait_ms: int) -> str:
    message: dict[str, Any] = {}
    try:
        message = parse_object(raw, "frame")
        if wait_ms:
            raise rates.rate_limited("frames_per_socket", wait_ms)
        handler = _handler_of(message.get("type"))
        reply = await handler.run(peer, parse_struct(message, handler.frame))
    except Refused as refusal:
        reply = _error(refusal)
    except Exception:
        logger.exception("Could not handle a frame.")
        reply = _error(Refused("server_error"))
    reply.ref = message.get("ref", UNSET)
    return encode(reply)


def _handler_of(tag: object) -> handlers.Handler:
    if isinstance(tag, str) and tag in handlers.HANDLERS:
        return handlers.HANDLERS[tag]
    if tag == "auth":
        raise invalid("type", "This socket has had its hello; open another for another token.")
    raise invalid("type", f"Must be one of {', '.join(handlers.HANDLERS)}.")


def _error(refusal: Refused) -> frames.ErrorFrame:
    metrics.REFUSALS.labels(refusal.code).inc()
    return frames.ErrorFrame(**refusal.problem())
