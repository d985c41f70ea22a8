"""A player at a real server. Unlike `duel2048.client`, it retries nothing, so it shows all that a fault does."""

import json
import secrets
import time
from contextlib import ExitStack
from itertools import cycle, islice

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tools.stack import wait_for

PASSWORD = "correct horse battery"
# Far above what anything takes. A fault lasts until its test ends it, so any answer is one given meanwhile.
WAIT_SECONDS = 20


def slides(seq, count=1):
    """The slides from number `seq` on, of the one pattern that every game here follows."""
    return list(islice(cycle(["left", "down", "right", "up"]), seq - 1, seq - 1 + count))


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def wait(self, *types, where=lambda frame: True, seconds=WAIT_SECONDS):
        """The next such frame. Others are dropped."""
        deadline = time.monotonic() + seconds
        while True:
            frame = json.loads(self.connection.recv(deadline - time.monotonic()))
            if frame["type"] in types and where(frame):
                return frame

    def duel_when(self, status):
        return self.wait("duel", where=lambda frame: frame["duel"]["status"] == status)["duel"]

    def send_slides(self, game, seq, count=1):
        self.send(type="input", game=game, seq=seq, actions=slides(seq, count))

    def slide(self, game, seq, count=1):
        self.send_slides(game, seq, count)
        return self.wait("game", "error")

    def is_open(self):
        self.send(type="ping")
        return bool(self.wait("pong"))

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.wait()
        return closed.value.rcvd and closed.value.rcvd.code


class Visitor(ExitStack):
    def __init__(self, server):
        super().__init__()
        self.server = server
        self.username = f"player-{secrets.token_hex(4)}"
        # No TLS here, and loading the certificates would cost more than the test.
        self.http = self.enter_context(httpx.Client(timeout=WAIT_SECONDS, trust_env=False, verify=False))

    def request(self, method, path, **body):
        return self.http.request(method, f"{self.server.url}/api/v1{path}", json=body or None)

    def call(self, method, path, **body):
        response = self.request(method, path, **body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def enter(self, way):
        """`way` is register or login."""
        reply = self.call("POST", f"/auth/{way}", username=self.username, password=PASSWORD)
        self.id, self.token = reply["user"]["id"], reply["token"]
        self.http.headers["Authorization"] = f"Bearer {self.token}"
        return self

    def open_socket(self):
        """Its `hello` is not waited for."""
        headers = {"Authorization": f"Bearer {self.token}"}
        options = {"proxy": None, "close_timeout": 1, "max_queue": None, "ping_interval": None}
        return Socket(self.enter_context(connect(self.server.ws_url, additional_headers=headers, **options)))

    def connect(self):
        self.socket = self.open_socket()
        self.hello = self.socket.wait("hello")
        return self.socket

    def new_game(self):
        return self.call("POST", "/games")["id"]

    def slide(self, game, seq, count=1):
        return self.request("POST", f"/games/{game}/inputs", seq=seq, actions=slides(seq, count))

    def stored_slides(self, game):
        """Ends a solo game, to read its replay."""
        self.call("POST", f"/games/{game}/end")
        return self.call("GET", f"/games/{game}/replay")["actions"]


def start_duel(*players):
    """Through the queue. Gives its id, and each player's game."""
    duel = wait_for(lambda: [player.call("PUT", "/queue") for player in players][-1].get("duel"), "a match")
    for player in players:
        player.call("POST", f"/duels/{duel['id']}/ready")
    games = {seat["user"]["id"]: seat["game"] for seat in duel["players"]}
    return duel["id"], *(games[player.id] for player in players)


def assert_unavailable(response):
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    assert response.headers["Retry-After"]
