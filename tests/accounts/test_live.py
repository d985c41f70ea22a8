"""Accounts on running servers."""

import json
import secrets
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.accounts import PASSWORD
from tools.stack import wait_for


def call(deployment, route, body=None, token=None):
    method, path = route.split()
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    url = f"{deployment.url}/api/v1{path}"
    reply = httpx.request(method, url, json=body, headers=headers, timeout=30, trust_env=False)
    return reply.raise_for_status().json() if reply.content else None


@contextmanager
def open_socket(deployment, token):
    """On the other server, where there are two."""
    headers = {"Authorization": f"Bearer {token}"}
    with connect(deployment.servers[-1].ws_url, additional_headers=headers, proxy=None) as socket:
        assert json.loads(socket.recv(30))["type"] == "hello"
        yield socket


def close_code(socket):
    try:
        while True:
            socket.recv(30)
    except ConnectionClosed as closed:
        return closed.rcvd.code


@pytest.mark.parametrize("stack", ["embedded", "cluster"])
def test_revoking_a_token_closes_its_sockets_and_no_others(request, stack):
    server = request.getfixturevalue(stack)
    login = {"username": f"ada{secrets.randbelow(10**9)}", "password": PASSWORD}
    owner = call(server, "POST /auth/register", login)["token"]
    bot = call(server, "POST /me/tokens", {"name": "bot"}, owner)
    phone, laptop = (call(server, "POST /auth/login", login)["token"] for _ in range(2))
    revocations = {
        bot["token"]: (f"DELETE /me/tokens/{bot['id']}", None, owner),
        phone: ("POST /auth/logout", None, phone),
        laptop: ("POST /me/password", {"old_password": PASSWORD, "new_password": "a new one"}, owner),
        owner: ("DELETE /me", {"password": "a new one"}, owner),
    }
    with ExitStack() as opened:
        sockets = [opened.enter_context(open_socket(server, token)) for token in revocations]
        for socket, revocation in zip(sockets, revocations.values(), strict=True):
            socket.send('{"type": "ping"}')
            assert json.loads(socket.recv(30))["type"] == "pong"
            call(server, *revocation)
            assert close_code(socket) == 4401


def test_a_server_mails_a_reset_link_through_its_email_url(make_embedded, inbox):
    server = make_embedded({"DUEL2048_EMAIL_URL": f"smtp://127.0.0.1:{inbox.port}"})
    call(server, "POST /auth/register", {"username": "ada", "password": PASSWORD, "email": "ada@example.org"})
    call(server, "POST /auth/password-reset", {"email": "ada@example.org"})
    wait_for(lambda: inbox.mails, "the mail")
    code = inbox.mails[0][1].split(f"{server.url}/reset#")[1].split()[0]
    call(server, "POST /auth/password-reset/confirm", {"code": code, "new_password": "a new one"})
    assert call(server, "POST /auth/login", {"username": "ada", "password": "a new one"})["token"]


def test_a_mail_that_waits_through_a_restart_is_sent(make_embedded, inbox):
    server = make_embedded({"DUEL2048_EMAIL_URL": f"smtp://127.0.0.1:{inbox.port}"})
    call(server, "POST /auth/register", {"username": "ada", "password": PASSWORD, "email": "ada@example.org"})
    inbox.refusals = 1000
    call(server, "POST /auth/password-reset", {"email": "ada@example.org"})
    server.servers[0].stop()
    inbox.refusals = 0
    server.servers[0].start()
    wait_for(lambda: inbox.mails, "the mail")


def test_behind_a_proxy_on_this_machine_a_strangers_guesses_do_not_lock_the_owner_out(make_embedded):
    server = make_embedded({"DUEL2048_RATE_LIMITS": "on"})
    call(server, "POST /auth/register", {"username": "ada", "password": PASSWORD})

    def log_in(password, forwarded_for):
        body, headers = {"username": "ada", "password": password}, {"X-Forwarded-For": forwarded_for}
        url = f"{server.url}/api/v1/auth/login"
        return httpx.post(url, json=body, headers=headers, timeout=30, trust_env=False).status_code

    # The proxy adds the stranger's address to the one that they claim, which is the owner's.
    assert [log_in("a guess", "192.0.2.1, 192.0.2.66") for _ in range(11)] == [401] * 10 + [429]
    assert log_in(PASSWORD, "192.0.2.1") == 200
