"""A network between a browser and a server, which a test can slow down, stall or cut."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from urllib.parse import urlsplit


class Link:
    def __init__(self, server_url, round_trip=0.0):
        self._port = urlsplit(server_url).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._up = True
        self._changing = threading.Lock()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.round_trip = round_trip
        # Clear one to hold back what travels that way.
        self.requests, self.replies = threading.Event(), threading.Event()
        self.mend()
        _background(self._accept)

    def cut(self):
        """Drop every connection, with whatever is held back on it, and refuse new ones."""
        with self._changing:
            self._up = False
            while self._sockets:
                _hang_up(self._sockets.pop())

    def stall(self):
        """Let nothing through, and close nothing."""
        self.requests.clear()
        self.replies.clear()

    def mend(self):
        self._up = True
        self.requests.set()
        self.replies.set()

    def close(self):
        _hang_up(self._listener)
        self.cut()
        self.mend()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                with self._changing:
                    if self._up:
                        self._join(near)
                    else:
                        _hang_up(near)

    def _join(self, near):
        far = socket.create_connection(("127.0.0.1", self._port))
        self._sockets += [near, far]
        # Before any thread can close either end.
        for end in near, far:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for source, target, gate in (near, far, self.requests), (far, near, self.replies):
            in_flight = SimpleQueue()
            _background(self._read, source, in_flight)
            _background(self._deliver, in_flight, target, gate)

    def _read(self, source, in_flight):
        with suppress(OSError):
            while data := source.recv(65536):
                in_flight.put((time.monotonic() + self.round_trip / 2, data))
        in_flight.put(None)

    def _deliver(self, in_flight, target, gate):
        with suppress(OSError):
            for due, data in iter(in_flight.get, None):
                time.sleep(max(0, due - time.monotonic()))
                gate.wait()
                target.sendall(data)
        _hang_up(target)


def _background(work, *args):
    threading.Thread(target=work, args=args, daemon=True).start()


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
