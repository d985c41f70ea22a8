"""Clients that send exactly the bytes that a test gives them, to a server on loopback."""

import json
import socket
from http.client import HTTPResponse
from urllib.parse import urlsplit

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.support.live import WAIT_SECONDS


def head(line, *headers):
    return "\r\n".join([f"{line} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]).encode("latin-1")


def frame(payload, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def dial(url, address="127.0.0.1"):
    """`address` is the caller's own: any of 127.0.0.0/8."""
    return socket.create_connection(("127.0.0.1", urlsplit(url).port), WAIT_SECONDS, (address, 0))


def reply_on(connection):
    """The status and the body of the next reply."""
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read()


def exchange(url, request, address="127.0.0.1"):
    with dial(url, address) as connection:
        connection.sendall(request)
        return reply_on(connection)


def call(url, line, body=None, token=None, address="127.0.0.1", headers=()):
    """A refusal's code, or else the status; and the JSON."""
    method, path = line.split()
    content = b"" if body is None else json.dumps(body).encode()
    headers = [*headers, f"Content-Length: {len(content)}", *([f"Authorization: Bearer {token}"] if token else [])]
    status, raw = exchange(url, head(f"{method} /api/v1{path}", *headers) + content, address)
    reply = json.loads(raw or "null")
    return reply["code"] if status >= 400 else status, reply


class RawSocket:
    """A WebSocket that reads only when it is told to. With no token it spectates."""

    def __init__(self, url, token=None, address="127.0.0.1", headers=None, first=None):
        self.connection, self._events = dial(url, address), []
        self._protocol = ClientProtocol(parse_uri(url.replace("http", "ws", 1) + "/ws/v1"), max_size=None)
        request = self._protocol.connect()
        request.headers.update(headers or {})
        self._protocol.send_request(request)
        self.write(b"".join(self._protocol.data_to_send()))
        assert self._event().status_code == 101
        self.greeting = self.ask(json.dumps({"type": "auth", "token": token}).encode() if first is None else first)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def write(self, data):
        self.connection.sendall(data)

    def read(self):
        """The next message, or the close code."""
        while (event := self._event()).opcode not in (Opcode.TEXT, Opcode.CLOSE):
            if event.opcode is Opcode.PING:
                self.write(b"".join(self._protocol.data_to_send()))
        return json.loads(bytes(event.data)) if event.opcode is Opcode.TEXT else int.from_bytes(event.data[:2])

    def ask(self, payload, opcode=Opcode.TEXT):
        self.write(frame(payload, opcode))
        return self.read()

    def read_to_close(self):
        """The messages, and the close code."""
        messages = []
        while not isinstance(message := self.read(), int):
            messages.append(message)
        return messages, message

    def _event(self):
        while not self._events:
            data = self.connection.recv(65_536)
            assert data, "The socket was dropped with no close code."
            self._protocol.receive_data(data)
            self._events += self._protocol.events_received()
        return self._events.pop(0)
