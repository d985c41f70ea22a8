"""A private server's socket, and the two SDKs and the bot on it."""

import json
import subprocess
from contextlib import ExitStack, closing

import httpx
import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from duel2048.client import Client, command, errors
from duel2048.gateway.handlers import HANDLERS
from tests.sdk.test_node import FLAGS
from tests.stacks import SETTINGS, launch, require
from tests.support.live import LivePlayer, Socket
from tools.stack import Cluster, Embedded
from tools.stack.programs import ROOT

CODE = "maple tree"
IN_NODE = """
const [, sdk, url, join_code] = process.argv;
const client = new (await import(sdk)).Client(url);
const tried = (promise) => promise.then(() => "ok", (error) => error.code);
console.log(await tried(client.feed(() => {})), await tried(client.guest()));
console.log(await tried(client.guest({ join_code })), await tried(client.feed(() => {})));
client.close();
"""


@pytest.fixture(scope="module")
def url():
    env = SETTINGS | {"DUEL2048_PRIVATE": "on", "DUEL2048_JOIN_CODE": CODE, "DUEL2048_DUEL_SECONDS": "1"}
    with ExitStack() as stack:
        yield launch(stack, Embedded(env=env) if settings.EMBEDDED else Cluster(env=env, servers=1)).url


@pytest.mark.parametrize("tag", HANDLERS)
@pytest.mark.parametrize("first", [[], [{"type": "auth"}], [{"type": "auth", "token": ""}]])
def test_no_frame_is_answered_without_a_token(url, first, tag):
    with connect(f"{url.replace('http', 'ws')}/ws/v1") as socket, pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        for frame in (*first, {"type": tag}):
            socket.send(json.dumps(frame))
        socket.recv(20)
    assert closed.value.rcvd.code == (4401 if first else 4400)


async def test_the_python_sdk(url):
    async with Client(url) as client:
        assert (await client.config()).private
        with pytest.raises(errors.Unauthenticated, match="private"):
            async with client.connect():
                pass
        with pytest.raises(errors.Forbidden, match="join code"):
            await client.guest()
        guest = await client.guest(join_code=CODE)
        assert (await client.register("ada", "slide and merge", join_code=CODE)).id == guest.id
        with closing(Socket(url, client.token)) as socket:
            assert socket.first()["user"]["id"] == guest.id


def test_a_projectors_socket_is_a_spectators_until_its_token_is_revoked(url):
    body = {"username": "teacher", "password": "slide and merge", "join_code": CODE}
    with closing(LivePlayer(url, httpx.post(f"{url}/api/v1/auth/register", json=body).json()["token"])) as host:
        made = host.post("/me/tokens", {"name": "Projector", "scopes": ["watch"]})
        host.post("/duels", {"house": "beginner"})
        with closing(Socket(url, made["token"])) as socket:
            hello = socket.first()
            assert (hello["user"], hello["duel"], hello["last_duel"]) == (None, None, None)
            host.post("/games")  # which its own sockets are told of
            host.delete(f"/me/tokens/{made['id']}")
            with pytest.raises(ConnectionClosed) as closed:
                socket.first()
    assert closed.value.rcvd.code == 4401


def test_the_javascript_sdk(url):
    sdk = ROOT / "duel2048/web/static/sdk/index.js"
    arguments = [require("node"), *FLAGS, "--input-type=module", "-e", IN_NODE, sdk, url, CODE]
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=60)
    assert done.stdout == "unauthenticated forbidden\nok ok\n", done.stderr


def test_the_bot(url, capsys):
    options = ["--url", url, "--strength", "beginner"]
    for more, said in [
        ([], "pass --join-code"),
        (["--join-code", "birch"], "not this server's join code"),
        (["--join-code", CODE, "--invite", "unknown"], "has no invite"),
    ]:
        assert command.main([*options, *more]) == 1
        assert said in capsys.readouterr().err
    assert command.main([*options, "--join-code", CODE, "--house", "beginner", "--duels", "1"]) == 0
