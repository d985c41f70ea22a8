import asyncio
import os
import re
import shlex
import sys
from contextlib import ExitStack, suppress

import pytest
from django.core.management import get_commands

from duel2048.client import Client
from tests.docs.pages import PAGES, blocks, promised_output, script
from tests.stacks import require
from tools.stack import Embedded, Process, wait_for
from tools.stack.process import clean_environment
from tools.stack.programs import ROOT

SETTINGS = {"DUEL2048_DUEL_SECONDS": "3", "DUEL2048_COUNTDOWN_SECONDS": "1", "DUEL2048_RATE_LIMITS": "off"}
# These send moves by hand, which a short duel would refuse on a slow machine. The other pages play until the end.
BY_HAND = {"README.md"}


@pytest.fixture(scope="module")
def shells(tmp_path_factory, embedded):
    """Every page's script, all started at once, as each spends most of its time on a duel's clock."""
    require("curl"), require("jq")
    commands = tmp_path_factory.mktemp("bin")
    for name, arguments in {"python": [], "duel2048": [str(ROOT / "manage.py")]}.items():
        (commands / name).write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, *arguments])} "$@"\n')
        (commands / name).chmod(0o755)
    with ExitStack() as stack:
        short = stack.enter_context(Embedded(env=SETTINGS))
        env = clean_environment() | {
            "PATH": f"{commands}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT),
        }
        started = {}
        for page in PAGES:
            url = (embedded if page in BY_HAND else short).url
            command = ["bash", "-c", script(page, url.removeprefix("http://"))]
            log = tmp_path_factory.mktemp("page") / "log"
            started[page] = stack.enter_context(Process(command, log, env | {"DUEL2048_URL": url}))
        yield started


async def open_link(link):
    """Be the reader whom a bot has invited."""
    async with Client(link.partition("/i/")[0]) as reader:
        await reader.guest()
        duel = await reader.accept_invite(link)
        await reader.resign(duel.id)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_s_examples_run(shells, page):
    shell, opened = shells[page], set()

    def ended():
        for link in set(re.findall(r"To play this bot, open (\S+)\n", shell.output())) - opened:
            opened.add(link)
            asyncio.run(open_link(link))
        return not shell.running

    with suppress(TimeoutError):
        wait_for(ended, timeout=120)
    assert shell.returncode == 0, shell.output()
    assert "Traceback" not in shell.output()
    for line in promised_output(page):
        assert line + "\n" in shell.output()


@pytest.mark.parametrize("page", PAGES)
def test_examples_that_are_not_run_name_real_commands(page):
    text = "".join(block.text for block in blocks(page) if not block.runs)
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert set(re.findall(r"^make (\w+)", text, re.MULTILINE)) <= set(targets)
    assert set(re.findall(r"^duel2048 (\w+)", text, re.MULTILINE)) <= {*get_commands(), "bot", "verify"}
