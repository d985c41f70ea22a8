"""uvicorn's WebSocket protocol, with the limits and close codes that it has no setting for. It carries no frame."""

from functools import cached_property

from django.conf import settings
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from duel2048.common.limits import RATES
from duel2048.common.limits.allowance import Allowance
from duel2048.gateway.closing import Close

STALL_SECONDS = 1
LINGER_SECONDS = 30
LINGER_AT_SHUTDOWN_SECONDS = 1


class SocketProtocol(WebSocketsSansIOProtocol):
    _failed = False
    _heard_at = 0.0

    def handle_ping(self) -> None:
        if self._allows_another():
            super().handle_ping()

    def handle_pong(self, event: Frame) -> None:
        if self._allows_another():
            super().handle_pong(event)

    def handle_cont(self, event: Frame) -> None:
        if self._allows_another():
            super().handle_cont(event)

    def send_receive_event_to_app(self) -> None:
        self._heard_at = self.loop.time()
        if not self.close_sent or self._allows_another():
            super().send_receive_event_to_app()

    def keepalive_timeout(self) -> None:
        """The answer may lie unread behind frames that the server has yet to get to, or have come during a stall."""
        now, patience = self.loop.time(), self.ping_timeout or 0
        stalled = self.pong_timer is not None and now - self.pong_timer.when() > STALL_SECONDS
        if self.read_paused or stalled or now - self._heard_at < patience:
            self.pong_timer = self.loop.call_later(patience, self.keepalive_timeout)
        else:
            self._fail(Close.NOT_READING, "no answer to a ping")

    def handle_parser_exception(self) -> None:
        """uvicorn closes with input unread, which resets the connection, and the client can lose the code."""
        if self._failed or not self.conn.close_sent:
            return
        self._failed = self.close_sent = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": self.conn.close_sent.code})
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.transport.write_eof()
        self.close_timer = self.loop.call_later(LINGER_SECONDS, self.transport.abort)

    def shutdown(self) -> None:
        """The consumer answers the frames that it has in hand, and then closes."""
        if self.handshake_complete and not self.close_sent:
            self.close_timeout = LINGER_AT_SHUTDOWN_SECONDS
            self.queue.put_nowait({"type": "websocket.disconnect", "code": Close.RESTART})
        else:
            super().shutdown()

    @cached_property
    def _unseen_frames(self) -> Allowance:
        return Allowance(RATES.frames_per_socket)

    def _allows_another(self) -> bool:
        """The consumer's rate never sees pings, pongs, fragments or what follows its close, and uvicorn has none."""
        if not self._failed and settings.RATE_LIMITS and self._unseen_frames.spend():
            self._fail(Close.FLOODING, "flooding")
        return not self._failed

    def _fail(self, code: Close, reason: str) -> None:
        self.conn.fail(code, reason)
        self.handle_parser_exception()
