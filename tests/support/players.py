"""Callers of the API, through Django's test client. Every reply is held to the OpenAPI description."""

import json
import secrets

from django.http import HttpResponse
from django.test import Client

from accounts import tokens
from accounts.models import User
from tests.support.contract import check_reply


def gathered(streamed):
    return HttpResponse(streamed.getvalue(), status=streamed.status_code, headers=streamed.headers)


class Api:
    """`get`, `post` and the rest take a path under /api/v1, check the status and give the JSON.

    `expect` is a status, or the code of the refusal that must come. Left out, any success will do.
    """

    def __init__(self, token=None, address="127.0.0.1"):
        self.token = token
        self.client = Client(REMOTE_ADDR=address)

    def request(self, method, path, body=None, content_type="application/json", headers=None):
        """Django's own response. A `body` of bytes goes as it is."""
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        url = path if path.startswith("http") else f"/api/v1{path}"
        response = self.client.generic(method, url, data, content_type, headers=headers)
        if response.streaming:
            response = gathered(response)
        check_reply(method, url, response.status_code, response.get("Content-Type"), response.content)
        return response

    def call(self, method, path, body=None, expect=None):
        response = self.request(method, path, body)
        reply = json.loads(response.content) if response.content else None
        if isinstance(expect, str):
            assert response.status_code >= 400, reply
            assert (reply["code"], reply["status"]) == (expect, response.status_code), reply
            assert response.headers["Content-Type"] == "application/problem+json"
        else:
            assert response.status_code == expect if expect else response.status_code < 300, reply
        return reply

    def get(self, path, expect=None):
        return self.call("GET", path, None, expect)

    def post(self, path, body=None, expect=None):
        return self.call("POST", path, body, expect)

    def put(self, path, body=None, expect=None):
        return self.call("PUT", path, body, expect)

    def patch(self, path, body=None, expect=None):
        return self.call("PATCH", path, body, expect)

    def delete(self, path, body=None, expect=None):
        return self.call("DELETE", path, body, expect)


class Player(Api):
    def __init__(self, user):
        super().__init__(tokens.issue(user)[1])
        self.user, self.id = user, str(user.id)

    @classmethod
    def create(cls, username=None, **fields):
        return cls(User.objects.create(username=username or f"player-{secrets.token_hex(4)}", **fields))

    def send(self, game, *actions, seq=None, expect=None):
        """Send inputs to a game (as the API shows one), numbered from its stored `seq` unless told."""
        seq = seq or self.get(f"/games/{game['id']}")["seq"] + 1
        return self.post(f"/games/{game['id']}/inputs", {"seq": seq, "actions": actions}, expect)
