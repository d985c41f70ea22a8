"""The Channels consumer: it parses each frame, calls the gateway, and answers."""

import asyncio
import logging
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from msgspec import UNSET

from duel2048.common import clock, metrics
from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import RATES, rates
from duel2048.common.limits.allowance import Allowance
from duel2048.common.parsing import parse_bearer, parse_id, parse_object
from duel2048.gateway import frames
from duel2048.gateway.gateway import Gateway
from duel2048.gateway.peer import Peer
from duel2048.gateway.wire import Close, wire_of
from duel2048.play.inputs import parse_inputs

AUTH_SECONDS = 5
_CLOSE_CODES = {
    "unauthenticated": Close.BAD_TOKEN,
    "banned": Close.BAD_TOKEN,
    "limit_reached": Close.FLOODING,
    "invalid": Close.NO_AUTH,
}

logger = logging.getLogger(__name__)


class DuelConsumer(AsyncWebsocketConsumer):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop would give each socket a channel, and each frame a task and a trip to a thread."""
        self.scope, self.base_send, self._receive = scope, send, receive
        self._wire = wire_of(scope)
        self._gateway: Gateway = scope["state"]["gateway"]
        self._close_code: int = Close.SERVER_ERROR
        await receive()
        await self.accept()
        metrics.SOCKETS.inc()
        peer = None
        try:
            if peer := await self._authenticate():
                # In a task of its own, each frame resumes this one coroutine, not all those that led here.
                await asyncio.create_task(self._serve(peer))
        finally:
            metrics.SOCKETS.dec()
            self._wire.hang_up(self._close_code)
            if peer:
                await self._gateway.part(peer, at_once=self._close_code != Close.RESTART)

    async def _authenticate(self) -> Peer | None:
        """A refusal here is told by the close code alone, since `hello` is the first frame on a socket."""
        ref: object = UNSET
        try:
            secret = parse_bearer(dict(self.scope["headers"]).get(b"authorization", b"").decode("latin-1"))
            if secret is None:
                async with asyncio.timeout(AUTH_SECONDS):
                    event = await self._receive()
                if event["type"] != "websocket.receive":
                    self._note_disconnect(event)
                    return None
                frame = parse_object(event["bytes"], "frame")
                secret, ref = _token_in(frame), frame.get("ref", UNSET)
            address = rates.network_of((self.scope.get("client") or ("",))[0])
            return await self._gateway.greet(self._wire, secret, address, ref)
        except TimeoutError:
            self._wire.hang_up(Close.NO_AUTH, f"no auth frame within {AUTH_SECONDS} seconds")
        except Refused as refusal:
            metrics.REFUSALS.labels(refusal.code).inc()
            reason = refusal.detail.encode("ascii", "replace")[:120].decode()
            self._wire.hang_up(_CLOSE_CODES.get(refusal.code, Close.TRY_AGAIN_LATER), reason)
        return None

    async def _serve(self, peer: Peer) -> None:
        allowance = Allowance(RATES.frames_per_socket) if settings.RATE_LIMITS else None
        patience = Allowance(RATES.frames_per_socket)
        self._gateway.open_shortcut(peer, allowance)
        while (event := await self._receive())["type"] == "websocket.receive":
            ref: object = UNSET
            wait_ms = allowance.spend() if allowance else 0
            if wait_ms and patience.spend():
                self._wire.hang_up(Close.FLOODING, "flooding")
                continue
            try:
                frame = parse_object(event["bytes"], "frame")
                ref = frame.get("ref", UNSET)
                if wait_ms:
                    raise rates.rate_limited("frames_per_socket", wait_ms)
                if frame.get("type") == "input":
                    inputs = parse_inputs(frame)
                    await self._gateway.play(peer, parse_id(frame, "game"), inputs, ref)
                    continue
                reply = await self._answer(peer, frame)
            except Refused as refusal:
                reply = frames.error(refusal)
            except Exception:
                logger.exception("Could not handle a frame.")
                reply = frames.error(Refused("server_error"))
            self._wire.push(frames.encode(reply, ref))
            await asyncio.sleep(0)  # frames that need no waiting must not keep the loop from other sockets
        self._note_disconnect(event)

    async def _answer(self, peer: Peer, frame: dict[str, Any]) -> object:
        match frame.get("type"):
            case "ping":
                return frames.PongFrame(clock.stamp_ms(clock.now_ms()))
            case "subscribe":
                return await self._gateway.subscribe(peer, parse_id(frame, "duel"))
            case "unsubscribe":
                self._gateway.unsubscribe(peer, parse_id(frame, "duel"))
            case "react":
                await self._gateway.react(peer, parse_id(frame, "duel"), frame.get("emoji"))
            case "auth":
                raise invalid("type", "This socket has had its hello; open another for another token.")
            case _:
                raise invalid("type", "Must be one of input, react, subscribe, unsubscribe, ping.")
        return frames.OkFrame()

    def _note_disconnect(self, event: dict[str, Any]) -> None:
        if event.get("code") == Close.RESTART:
            self._close_code = Close.RESTART


def _token_in(frame: dict[str, Any]) -> str | None:
    token = frame.get("token")
    if frame.get("type") != "auth" or not isinstance(token, str | None):
        raise invalid("frame", 'The first must be {"type": "auth", "token": "..."}.')
    return token
