"""Clients of a running server: plain HTTP and a plain WebSocket, held to the API's descriptions."""

import json
import time

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.contract import check_frame, check_reply
from tests.support.players import Api, Player
from tools.stack import wait_for

WAIT_SECONDS = 20


class LivePlayer(Api):
    """A new guest, or with `token` the same account through another server."""

    send = Player.send

    def __init__(self, url, token=None):
        self.url, self.token = url, token
        self.http = httpx.Client(base_url=f"{url}/api/v1", timeout=WAIT_SECONDS, verify=False)
        self.sockets = []
        self.token = token or self.post("/auth/guest")["token"]
        self.id = self.get("/me")["id"]

    def request(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        response = self.http.request(method, path, json=body, headers=headers)
        content_type = response.headers.get("Content-Type")
        check_reply(method, str(response.url), response.status_code, content_type, response.content)
        return response

    def socket(self, url=None):
        self.sockets.append(Socket(url or self.url, self.token))
        self.sockets[-1].hello = self.sockets[-1].first()
        assert self.sockets[-1].hello["type"] == "hello"
        return self.sockets[-1]

    def close(self):
        self.http.close()
        for socket in self.sockets:
            socket.close()

    def wait_for_start(self, duel):
        def started():
            seen = self.get(f"/duels/{duel['id']}")
            return seen["starts_at"] and seen["starts_at"] <= seen["server_time"]

        wait_for(started, "the countdown")


class Socket:
    def __init__(self, url, token=None, path="/ws/v1"):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.connection = connect(
            url.replace("http", "ws", 1) + path, additional_headers=headers, max_queue=None, legacy=True
        )
        self.unread = []
        self._refs = 0

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def first(self, timeout=WAIT_SECONDS):
        frame = json.loads(self.connection.recv(timeout))
        check_frame(frame)
        return frame

    def until(self, type=None, where=lambda frame: True):
        """Take the oldest frame of this type that `where` accepts. Others stay in `unread`."""
        deadline, looked_at = time.monotonic() + WAIT_SECONDS, 0
        while True:
            if looked_at == len(self.unread):
                self.unread.append(self.first(deadline - time.monotonic()))
            frame = self.unread[looked_at]
            if type in (None, frame["type"]) and where(frame):
                return self.unread.pop(looked_at)
            looked_at += 1

    def ask(self, type, **fields):
        """Send a frame and take its reply."""
        self._refs += 1
        self.send(type, ref=self._refs, **fields)
        return self.until(where=lambda frame: frame.get("ref") == self._refs)

    def duel(self, **fields):
        """The next pushed duel that has these values."""
        return self.until("duel", lambda frame: fields.items() <= frame["duel"].items())["duel"]

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until("no such frame")
        return closed.value.rcvd and closed.value.rcvd.code

    def close(self):
        self.connection.close()


def start_live(duel, *players):
    """Get both ready and wait out the countdown. Gives their games."""
    games = [player.post(f"/duels/{duel['id']}/ready")["game"] for player in players]
    players[0].wait_for_start(duel)
    return games
