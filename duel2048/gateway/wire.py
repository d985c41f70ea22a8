"""uvicorn's WebSocket protocol, with what the gateway needs and ASGI has no words for.

Sending never waits, so one slow reader holds up nobody, and every close delivers its code.
"""

import random
from collections.abc import Awaitable, Callable
from enum import IntEnum
from typing import Any

from django.conf import settings
from uvicorn._types import ASGIReceiveEvent
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, apply_mask  # type: ignore[attr-defined]  # its C version, where built
from websockets.http11 import Request
from websockets.protocol import State

from duel2048.common.limits import LIMITS, RATES
from duel2048.common.limits.allowance import Allowance
from duel2048.gateway import framing
from duel2048.gateway.flushing import flusher_of
from duel2048.gateway.inbox import Inbox

EXTENSION = "duel2048.wire"
# Past this many unhandled frames, the socket is not read until they are. uvicorn would pause at every frame.
READ_AHEAD = 16
# What a client sends past this, once it has been told to close, is dropped unparsed.
MOST_BYTES_AFTER_CLOSE = 2 * LIMITS.frame_bytes
PING_BEATS = 100  # in the time from one of a socket's pings to the next
LINGER_SECONDS = 30.0
LINGER_AT_SHUTDOWN_SECONDS = 1.0


class Close(IntEnum):
    SERVER_ERROR = 1011
    RESTART = 1012
    TRY_AGAIN_LATER = 1013
    NO_AUTH = 4400
    BAD_TOKEN = 4401
    NOT_READING = 4408
    FLOODING = 4429


class Wire(WebSocketsSansIOProtocol):
    # What each frame touches. The base class has too many attributes for Python to keep them compactly.
    __slots__ = (
        "_flusher", "_inbox", "_restarting", "_unparsed", "_unwritten", "close_sent", "conn",
        "disconnected", "frames", "handshake_initiated", "loop", "read_paused", "shortcut", "transport",
    )  # fmt: skip

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._inbox = self.queue = Inbox[ASGIReceiveEvent]()  # type: ignore[assignment]
        self._flusher = flusher_of(self.loop)
        # Is offered each message that the consumer would get at once. After taking one, it must `go_on` or `hand_back`.
        self.shortcut: Callable[[bytes], bool] | None = None
        self._unparsed = b""
        self._bytes_since_close = 0
        self._unwritten: list[bytes] = []
        self._restarting = False
        self._odd_frames = Allowance(RATES.frames_per_socket)

    def push(self, text: bytes) -> None:
        """Send a text frame, in one write with any others of this turn of the loop."""
        if not self._unwritten:
            self._flusher.soon(self.flush)
        self._unwritten.append(framing.text_frame(text))

    def go_on(self) -> None:
        """The shortcut has answered the message that it took."""
        self._inbox.release()

    def hand_back(self, message: bytes) -> None:
        """The consumer must answer the message that the shortcut took, before any later one."""
        self._inbox.put_first({"type": "websocket.receive", "bytes": message})
        self.go_on()

    def flush(self) -> None:
        """The transport's buffer is the socket's outbox."""
        unwritten, self._unwritten = self._unwritten, []
        if unwritten and not (self.close_sent or self.disconnected or self.transport.is_closing()):
            self.transport.write(b"".join(unwritten))
            self._limit_unread()

    def hang_up(self, code: int, reason: str = "") -> None:
        """Close with a code, dropping the frames not yet handled."""
        self.flush()
        if self.close_sent or self.disconnected:
            return
        if self.conn.state is State.OPEN:
            self.conn.send_close(code, reason)
        self._linger(code)

    def _linger(self, code: int) -> None:
        # Closing with input unread would reset the connection, and the client could lose the code.
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.stop_keepalive()
        self._end_input(code)
        self._abort_after(LINGER_AT_SHUTDOWN_SECONDS if self._restarting else LINGER_SECONDS)

    def _end_input(self, code: int) -> None:
        self._inbox.clear()
        self._inbox.put_nowait({"type": "websocket.disconnect", "code": code})
        self._resume_reading()

    def _resume_reading(self) -> None:
        if self.read_paused:
            self.read_paused = False
            self.transport.resume_reading()

    def _hand_on(self, message: bytes) -> None:
        """As bytes, whichever kind of frame it was: the JSON parser checks the UTF-8."""
        if self.close_sent or self._restarting:
            return
        if self._inbox.awaited and self.shortcut and self.shortcut(message):
            self._inbox.awaited = False
            return
        self._inbox.put_nowait({"type": "websocket.receive", "bytes": message})
        if len(self._inbox) >= READ_AHEAD and not self.read_paused:
            self.read_paused = True
            self.transport.pause_reading()

    def _abort_after(self, seconds: float) -> None:
        if self.close_timer:
            self.close_timer.cancel()
        self.close_timer = self.loop.call_later(seconds, self.transport.abort)

    def _limit_unread(self) -> None:
        if self.transport.get_write_buffer_size() > LIMITS.unread_bytes_per_socket:
            self.hang_up(Close.NOT_READING, "not reading")

    # What follows overrides uvicorn.

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {"wire": self}

    def data_received(self, data: bytes) -> None:
        """Nearly every frame is a whole text message, which needs only unmasking. The library gets the rest."""
        if not self.handshake_initiated or (self.close_sent and self.conn.parser_exc):
            super().data_received(data)
            return
        if self.close_sent:
            self._bytes_since_close += len(data)
            if self._bytes_since_close > MOST_BYTES_AFTER_CLOSE:
                self.transport.write_eof()  # its answer to the close would go unseen
                return
        elif framing.is_one_short_frame(data) and not (self._unparsed or self.frames):
            payload = apply_mask(data[6:], data[2:6])
            if data[0] == framing.FINAL_TEXT:
                self._hand_on(payload)
                return
            if data[0] == framing.PONG and payload == self.pending_ping_payload:
                self.pending_ping_payload = None
                return
        data, self._unparsed, at = self._unparsed + data, b"", 0
        while at < len(data):
            start, size = framing.measure(data, at) or (len(data) + 1, 0)
            if start + size > len(data) and size <= LIMITS.frame_bytes:
                self._unparsed = data[at:]
                return
            if size <= LIMITS.frame_bytes and framing.is_plain_text(data, at) and not self.frames:
                self._hand_on(apply_mask(data[start : start + size], data[start - 4 : start]))
            elif not self.close_sent or framing.is_close(data, at):  # the library would answer every ping
                super().data_received(data[at : start + size])
                if self.conn.parser_exc or self.conn.close_rcvd:
                    return
            at = start + size

    def send_receive_event_to_app(self) -> None:
        message, self.frames = b"".join(self.frames), []
        self._hand_on(message)

    def receive(self) -> Awaitable[ASGIReceiveEvent]:  # type: ignore[override]
        if self.read_paused and not self._inbox:
            self._resume_reading()
        return self._inbox.get()

    def handle_ping(self) -> None:
        super().handle_ping()
        self._limit_unread()
        self._count_odd_frame()

    def handle_pong(self, event: Frame) -> None:
        super().handle_pong(event)
        self._count_odd_frame()

    def handle_cont(self, event: Frame) -> None:
        if not self.close_sent:
            super().handle_cont(event)
            self._count_odd_frame()

    def _count_odd_frame(self) -> None:
        """Pings, pongs and fragments never reach the consumer, so its limit misses them."""
        if settings.RATE_LIMITS and self._odd_frames.spend():
            self.hang_up(Close.FLOODING, "flooding")

    def handle_parser_exception(self) -> None:
        """A frame too large, or not a frame. The parser has queued the close, and now discards all input."""
        if not self.close_sent and self.conn.close_sent:
            self._linger(self.conn.close_sent.code)
            self.transport.write_eof()

    def schedule_ping(self) -> None:
        """On a beat that all sockets share, since waking up for each ping costs more than sending it."""
        assert self.ping_interval
        beat = self.ping_interval / PING_BEATS
        due = round((self.loop.time() + self.ping_interval) / beat) * beat
        self.ping_timer = self.loop.call_at(due, self.send_keepalive_ping)

    def send_keepalive_ping(self) -> None:
        """A ping must be answered before the next is due, so one timer does for both."""
        if self.pending_ping_payload:
            self.hang_up(Close.NOT_READING, "no answer to a ping")
        elif not (self.close_sent or self.transport.is_closing()):
            self.pending_ping_payload = random.randbytes(4)
            self.transport.write(framing.ping_frame(self.pending_ping_payload))
            self.schedule_ping()

    def shutdown(self) -> None:
        """The consumer answers the frame that it has in hand, then hangs up."""
        self._restarting = True
        if self.close_sent:
            self._abort_after(LINGER_AT_SHUTDOWN_SECONDS)
        elif self.handshake_complete:
            self._end_input(Close.RESTART)
        else:
            super().shutdown()


def wire_of(scope: Any) -> Wire:
    try:
        wire: Wire = scope["extensions"][EXTENSION]["wire"]
    except KeyError:
        raise RuntimeError("The WebSocket needs the server that `duel2048 serve` runs.") from None
    return wire
