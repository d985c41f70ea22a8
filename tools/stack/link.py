"""A network between a client and a server, on loopback, which one can slow down, stall or cut."""

import random
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import TypeAlias
from urllib.parse import urlsplit

_InFlight: TypeAlias = SimpleQueue[tuple[float, bytes] | None]


class Link:
    """Each way takes half of `round_trip` seconds, give or take up to `jitter`. Nothing overtakes."""

    def __init__(self, server_url: str, round_trip: float = 0, jitter: float = 0) -> None:
        self._port = urlsplit(server_url).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets: list[socket.socket] = []
        self._up = True
        self._changing = threading.Lock()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.round_trip, self.jitter = round_trip, jitter
        self._dice = random.Random(0)
        # Clear one to hold back what travels that way.
        self.requests, self.replies = threading.Event(), threading.Event()
        self.mend()
        _background(self._accept)

    def cut(self) -> None:
        """Drop every connection, with whatever is held back on it, and refuse new ones."""
        with self._changing:
            self._up = False
            while self._sockets:
                _hang_up(self._sockets.pop())

    def stall(self) -> None:
        """Let nothing through, and close nothing."""
        self.requests.clear()
        self.replies.clear()

    def mend(self) -> None:
        self._up = True
        self.requests.set()
        self.replies.set()

    def close(self) -> None:
        _hang_up(self._listener)
        self.cut()
        self.mend()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                with self._changing:
                    if self._up:
                        self._join(near)
                    else:
                        _hang_up(near)

    def _join(self, near: socket.socket) -> None:
        far = socket.create_connection(("127.0.0.1", self._port))
        self._sockets += [near, far]
        # Before any thread can close either end.
        for end in near, far:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for source, target, gate in (near, far, self.requests), (far, near, self.replies):
            in_flight: _InFlight = SimpleQueue()
            _background(self._read, source, in_flight)
            _background(self._deliver, in_flight, target, gate)

    def _read(self, source: socket.socket, in_flight: _InFlight) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                delay = self.round_trip / 2 + self._dice.uniform(-self.jitter, self.jitter)
                in_flight.put((time.monotonic() + delay, data))
        in_flight.put(None)

    def _deliver(self, in_flight: _InFlight, target: socket.socket, gate: threading.Event) -> None:
        with suppress(OSError):
            for due, data in iter(in_flight.get, None):
                time.sleep(max(0, due - time.monotonic()))
                gate.wait()
                target.sendall(data)
        _hang_up(target)


def _background(work: Callable[..., None], *args: object) -> None:
    threading.Thread(target=work, args=args, daemon=True).start()


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
