"""uvicorn's HTTP protocol, with limits on what a connection holds, and its own errors in the API's shape.

A worker process imports this before Django is set up.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import cache
from http import HTTPStatus

import httptools
import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from duel2048.common import metrics
from duel2048.common.errors import PROBLEM_JSON, Refused, invalid
from duel2048.common.limits import LIMITS

# A thousand in one turn of the loop would hold up moves, and the first `hello`.
HANDSHAKES_IN_A_TURN = 8
# What Django's middleware adds to the API's other replies.
_FOR_BROWSERS = {
    "access-control-allow-origin": "*",
    "access-control-expose-headers": "Retry-After, X-Request-Id",
    "x-content-type-options": "nosniff",
}


class HttpProtocol(HttpToolsProtocol):
    _gathered = 0  # bytes of a head or of trailers, which the parser gathers without a limit
    _upgrading = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """The idle timer runs from here, and until a head is complete, so silence or a trickle holds no connection."""
        super().connection_made(transport)
        self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.timeout_keep_alive_handler)

    def data_received(self, data: bytes) -> None:
        while len(data) > (room := LIMITS.header_bytes - self._gathered):
            if not room:
                self._refuse(
                    Refused("too_large", f"A request's line and headers are at most {LIMITS.header_bytes} bytes.")
                )
                return
            self._feed(data[:room])
            data = data[room:]
            if self.transport.is_closing() or self._upgrading:
                return
        self._feed(data)

    def _feed(self, data: bytes) -> None:
        self._gathered += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self._refuse(invalid("request", "Is not valid HTTP."))
        except httptools.HttpParserUpgrade as upgrade:
            if self._offers_websocket():
                self._upgrading = True
                self.transport.pause_reading()
                _queue_handshake(self._upgrade)
            elif self._offers_another_protocol() and len(self.pipeline) <= LIMITS.pipelined_requests:
                self._read_again_without_the_offer(data[upgrade.args[0] :])
        if len(self.pipeline) > LIMITS.pipelined_requests:
            self.transport.abort()

    def _upgrade(self) -> None:
        if not self.transport.is_closing():
            self.transport.resume_reading()
            self.handle_websocket_upgrade()

    def _offers_websocket(self) -> bool:
        """As uvicorn judges it: of a header that is repeated, the last counts."""
        headers = {name: value.lower() for name, value in self.headers}
        options = map(bytes.strip, headers.get(b"connection", b"").split(b","))
        return headers.get(b"upgrade") == b"websocket" and b"upgrade" in options

    def _offers_another_protocol(self) -> bool:
        return self.parser.should_upgrade() and not self._offers_websocket() and self.parser.get_method() != b"CONNECT"

    def _read_again_without_the_offer(self, rest: bytes) -> None:
        """Java's client and `curl --http2` offer HTTP/2, and the parser skips the body of such a request."""
        line = b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        headers = [b"%b:%b" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        self._feed(b"\r\n".join([line, *headers, b"", rest]))

    def on_headers_complete(self) -> None:
        self._gathered = 0
        if not self._offers_another_protocol():
            if self.timeout_keep_alive_task:
                self.timeout_keep_alive_task.cancel()
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._gathered = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._gathered = 0
        if not self._offers_another_protocol():
            super().on_message_complete()

    def _refuse(self, refusal: Refused) -> None:
        status, headers, body = problem_reply(refusal)
        lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}".encode(), b"connection: close"]
        self.transport.write(b"\r\n".join([*lines, *(b": ".join(header) for header in headers), b"", body]))
        self.transport.close()


def problem_reply(refusal: Refused) -> tuple[int, list[tuple[bytes, bytes]], bytes]:
    """The status, headers and body of an error that is answered without Django."""
    metrics.REFUSALS.labels(refusal.code).inc()
    body = msgspec.json.encode(refusal.problem())
    headers = {"content-type": PROBLEM_JSON, "content-length": str(len(body))} | _FOR_BROWSERS | refusal.headers()
    return refusal.status, [(name.lower().encode(), value.encode()) for name, value in headers.items()], body


def _queue_handshake(handshake: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    if not (waiting := _waiting_handshakes(loop)):
        loop.call_soon(_begin_some_handshakes, loop)
    waiting.append(handshake)


@cache
def _waiting_handshakes(loop: asyncio.AbstractEventLoop) -> deque[Callable[[], None]]:
    return deque()


def _begin_some_handshakes(loop: asyncio.AbstractEventLoop) -> None:
    waiting = _waiting_handshakes(loop)
    for _ in range(min(HANDSHAKES_IN_A_TURN, len(waiting))):
        loop.call_soon(waiting.popleft())  # each apart, so that one that fails stops no other
    if waiting:
        loop.call_soon(_begin_some_handshakes, loop)
