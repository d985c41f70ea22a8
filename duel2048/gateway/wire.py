"""uvicorn's WebSocket protocol, with what the gateway needs and ASGI has no words for.

Sending never waits, so one slow reader holds up nobody, and every close delivers its code.
"""

import struct
from enum import IntEnum
from typing import Any

from django.conf import settings
from uvicorn._types import ASGIReceiveEvent
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import State

from duel2048.common.allowance import Allowance
from duel2048.common.limits import LIMITS, RATES

EXTENSION = "duel2048.wire"
# Past this many unhandled frames, the socket is not read until they are. uvicorn would pause at every frame.
READ_AHEAD = 16
LINGER_SECONDS = 30.0
LINGER_AT_SHUTDOWN_SECONDS = 1.0

_FINAL_TEXT = 0x81
_SHORT, _MEDIUM, _LONG = struct.Struct("!BB").pack, struct.Struct("!BBH").pack, struct.Struct("!BBQ").pack


class Close(IntEnum):
    SERVER_ERROR = 1011
    RESTART = 1012
    TRY_AGAIN_LATER = 1013
    NO_AUTH = 4400
    BAD_TOKEN = 4401
    NOT_READING = 4408
    FLOODING = 4429


class Wire(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._restarting = False
        self._odd_frames = Allowance(RATES.frames_per_socket)

    def push(self, text: bytes) -> None:
        """Send a text frame. The transport's buffer is the socket's outbox."""
        if self.close_sent or self.disconnected or self.conn.state is not State.OPEN:
            return
        size = len(text)
        if size < 126:
            header = _SHORT(_FINAL_TEXT, size)
        else:
            header = _MEDIUM(_FINAL_TEXT, 126, size) if size < 65_536 else _LONG(_FINAL_TEXT, 127, size)
        self.transport.write(header + text)
        self._limit_unread()

    def hang_up(self, code: int, reason: str = "") -> None:
        """Close with a code, dropping the frames not yet handled."""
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
        while not self.queue.empty():
            self.queue.get_nowait()
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        if self.read_paused:
            self.read_paused = False
            self.transport.resume_reading()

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

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        if self.close_sent or self._restarting:
            return
        # As bytes, whichever kind of frame it was: the JSON parser checks the UTF-8.
        message: ASGIReceiveEvent = {"type": "websocket.receive", "bytes": data}
        self.queue.put_nowait(message)
        if not self.read_paused and self.queue.qsize() >= READ_AHEAD:
            self.read_paused = True
            self.transport.pause_reading()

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

    def keepalive_timeout(self) -> None:
        self.pong_timer = None
        self.hang_up(Close.NOT_READING, "no answer to a ping")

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
