import asyncio
import os
import pty
import re
import secrets
import signal
import subprocess
import sys

import pytest

from duel2048.client import command
from tests.client.support import ScriptedServer, eventually
from tools.stack import Process, free_port
from tools.stack.deployments import MANAGE
from tools.stack.process import clean_environment
from tools.stack.programs import ROOT


@pytest.fixture
def bot(tmp_path):
    started = []

    def start(*options):
        started.append(Process([*MANAGE, "bot", *options], tmp_path / f"bot-{len(started)}.log"))
        started[-1].start()
        return started[-1]

    yield start
    for process in started:
        process.kill()


@pytest.fixture
def fails(capsys):
    def check(options, message, status=1):
        try:
            returned = command.main(options)
        except SystemExit as stopped:
            returned = stopped.code
        error = capsys.readouterr().err
        assert (returned, error.count("\n")) == (status, 1), error
        assert message in error

    return check


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *((["--url", url], "is not a server's address") for url in ("", "a:1", "ftp://a", "http://[", "http://a..b")),
        (["--url", "http://127.0.0.1:99999"], "is not a server's address"),
        (["--token", "tökén"], "not a token"),
        (["--token", ""], "not a token"),
        (["--invite", ""], "neither an invite's code nor its link"),
        (["--invite", "http://127.0.0.1/d/1"], "neither an invite's code nor its link"),
        (["--arena", "http://127.0.0.1/i/1"], "neither an arena's id nor its link"),
        (["--duels", "0"], "from 1 up"),
        (["--pace", "nan"], "above 0"),
        (["--strength", "best"], "invalid choice"),
    ],
)
def test_a_bad_option_gets_one_line(fails, monkeypatch, options, message):
    monkeypatch.setenv("DUEL2048_URL", f"http://127.0.0.1:{free_port()}")
    fails(options, message, status=2)


def test_a_server_that_is_down_gets_one_line(fails):
    fails(["--url", f"http://127.0.0.1:{free_port()}"], "connection refused")


async def test_another_site_gets_one_line(fails):
    async with ScriptedServer((404, {}, "<h1>Not\nfound</h1>")) as site:
        await asyncio.to_thread(fails, ["--url", site.url], "does not answer like a duel2048 server")


def test_what_a_real_server_refuses_gets_one_line(fails, embedded):
    fails(["--url", embedded.url, "--token", "wrong"], "does not accept the token")
    fails(["--url", f"{embedded.url}/wrong"], "duel2048 server")
    fails(["--url", embedded.url.replace("http", "https")], "Cannot reach")
    fails(["--url", embedded.url, "--name", "no spaces"], "username")
    fails(["--invite", f"{embedded.url}/i/wrong"], "has no invite wrong")
    fails(["--arena", f"{embedded.url}/a/wrong"], "has no arena wrong")


async def test_it_does_not_queue_with_a_persons_token(fails, embedded, guest):
    ada = await guest(embedded.url)
    await asyncio.to_thread(fails, ["--url", embedded.url, f"--token={ada.token}"], "is a person's account")


async def test_it_takes_a_pasted_link_and_a_rematch_and_resigns_on_ctrl_c(bot, embedded, guest):
    ada = await guest(embedded.url)
    invite = await ada.create_invite()
    process = bot("--invite", invite.url, "--pace", "human")
    async with ada.join((await ada.accepted(invite)).id) as live:
        await live.ready()
        assert await live.until(lambda: live.opponent.moves, seconds=30)
        await live.resign()
        rematch = await live.rematch()
    assert live.opponent.user.bot
    async with ada.join(rematch.id) as live:
        await live.ready()
        os.kill(process.pid, signal.SIGINT)
        assert (await live.result()).winner == live.me.user.id
    await eventually(lambda: not process.running)
    assert process.returncode == 130
    assert re.search(r"^bot-\w+ beat \S+ by resignation", process.output(), re.MULTILINE)
    assert not re.search("\x1b|Traceback", process.output())


async def test_it_accepts_a_challenge_and_its_rematch_and_resigns_on_sigterm(bot, embedded, guest):
    process, ada = bot("--url", embedded.url, "--accept", "--pace", "human"), await guest(embedded.url)
    await eventually(lambda: "Waiting for a challenge" in process.output())
    invite = await ada.create_invite(to=re.search(r"/u/(\S+)", process.output())[1], mode="big")
    async with ada.join((await ada.accepted(invite)).id) as live:
        await live.ready()
        await live.resign()
        rematch = await live.rematch()
    async with ada.join(rematch.id) as live:
        await live.ready()
        os.kill(process.pid, signal.SIGTERM)
        assert (await live.result()).winner == live.me.user.id
    await eventually(lambda: not process.running)
    assert (process.returncode, "Traceback" in process.output()) == (143, False)


async def test_ctrl_c_withdraws_its_invite(bot, embedded, guest):
    process = bot("--url", embedded.url, "--create-invite")
    await eventually(lambda: "/i/" in process.output())
    os.kill(process.pid, signal.SIGINT)
    await eventually(lambda: not process.running)
    ada = await guest(embedded.url)
    assert (await ada.invite(process.output().split()[-1])).status == "cancelled"


async def test_a_bot_that_was_killed_resumes_its_duel_with_its_token(bot, embedded, guest):
    ada = await guest(embedded.url)
    invite = await ada.create_invite()
    first = bot("--invite", invite.url, "--pace", "10")
    async with ada.join((await ada.accepted(invite)).id) as live:
        await live.ready()
        token = re.search(r"--token=\S+", first.output())[0]
        first.kill()
        second = bot("--url", embedded.url, token, "--duels", "1", "--strength", "casual")
        assert await live.until(lambda: live.opponent.stuck, seconds=60)
        await live.resign()
    await eventually(lambda: not second.running)
    assert second.returncode == 0


def test_the_demo_shows_two_boards_in_a_terminal_and_a_link_to_watch():
    ours, theirs = pty.openpty()
    env = clean_environment() | {"TERM": "xterm-256color", "COLUMNS": "100", "LINES": "30"}
    demo = [sys.executable, "-m", "tools.demo", "--seconds", "1"]
    shown = b""
    with subprocess.Popen(demo, cwd=ROOT, env=env, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        while chunk := _read(ours):
            shown += chunk
    os.close(ours)
    text = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", shown.decode())
    assert process.returncode == 0, text
    assert re.search(r"Watch: http://127.0.0.1:\d+/d/\S+", text)
    assert "0:01  starts in 3" in text
    last = text[text.rindex("0:00  over") :]
    assert re.search(r"expert.* strong", last)
    assert len(re.findall(r"\d+  tile \d+  [1-9]\d* moves", last)) == 2
    assert len(re.findall(r"^(?: +(?:\d+|\.)){8} *\r?$", last, re.MULTILINE)) == 4


def _read(terminal):
    try:
        return os.read(terminal, 65536)
    except OSError:  # Linux's way to say that the other end has closed
        return b""


async def test_it_plays_an_arena_from_its_link_to_its_podium(bot, fails, embedded, guest):
    ada = await guest(embedded.url)
    name = (await ada.register(f"p{secrets.token_hex(6)}", "correct horse battery", bot=True)).username
    await asyncio.to_thread(fails, ["--arena", (await ada.create_arena("Club", 1)).url], "is for people")
    arena = await ada.create_arena("Contest", 5, mode="mini", bots=True)
    process = bot("--arena", arena.url, "--pace", "human")
    async with ada.join((await ada.arena_match(arena.id)).id) as live:
        await live.ready()
        await ada.end_arena(arena.id)
        await live.resign()
    await eventually(lambda: not process.running)
    assert process.returncode == 0, process.output()
    assert re.search(rf"Contest is finished.\n1\. bot-\w+: 1 point.*\n2\. {name}: 0 points", process.output())
