"""uvicorn's HTTP protocol, with a limit on a request's head, and its own errors in the API's shape."""

from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import LIMITS
from duel2048.server.replies import problem_reply


class HttpProtocol(HttpToolsProtocol):
    _head_bytes: int | None = 0  # None once the head is complete

    def data_received(self, data: bytes) -> None:
        # The parser is fed no more than the limit at a time, since it gathers a head without one.
        while self._head_bytes is not None and len(data) > (room := LIMITS.header_bytes - self._head_bytes):
            if not room:
                self._refuse(
                    Refused("too_large", f"A request's line and headers are at most {LIMITS.header_bytes} bytes.")
                )
                return
            self._feed(data[:room])
            data = data[room:]
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                return
        self._feed(data)

    def _feed(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        self._refuse(invalid("request", "Is not valid HTTP."))

    def _refuse(self, refusal: Refused) -> None:
        status, headers, body = problem_reply(refusal)
        assert isinstance(body, bytes)
        lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}".encode(), b"connection: close"]
        self.transport.write(b"\r\n".join([*lines, *(b": ".join(header) for header in headers), b"", body]))
        self.transport.close()
