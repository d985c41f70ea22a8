"""Moderating from a program, and hearing of it, on real servers."""

import asyncio
import os
import re
import sys

import pytest

from duel2048.client import Client, errors, events
from tests.docs.pages import ADDRESS, blocks
from tests.web.accounts import Account, new_name
from tools.stack.programs import ROOT


def moderator(server):
    account = Account.registered(server.url, new_name("mona"))
    account.change(server, is_staff=True, is_superuser=True)
    return account, account.post("/me/tokens", name="chat", scopes=["moderate"])["token"]


async def first(connection, kind):
    async with asyncio.timeout(30):
        return await anext(event async for event in connection if isinstance(event, kind))


async def keep_subscribing(connection):
    async with asyncio.timeout(30):
        while True:
            await connection.subscribe_cases()
            await asyncio.sleep(0.1)


@pytest.mark.parametrize("stack", ["cluster", "embedded"])
async def test_a_ban_is_told_appealed_announced_and_reversed(request, stack):
    server = request.getfixturevalue(stack)
    account, token = moderator(server)
    async with Client(server.urls[-1], token) as mo, Client(server.url) as ada, mo.connect() as feed:
        player = await ada.register(new_name("ada"), "slide and merge")
        await feed.subscribe_cases()
        async with ada.connect() as own:
            with pytest.raises(errors.Forbidden):
                await own.subscribe_cases()
            await mo.act("warn", player.id, "Rude.", message="Be kind.")
            assert (await first(own, events.NewNotice)).notice.message == "Be kind."
        ban = await mo.act("ban", player.id, "Rude again.", message="You were warned.")
        with pytest.raises(errors.Banned) as refused:
            await ada.login(player.username, "slide and merge")
        assert refused.value.message == "You were warned."
        async with Client(server.url, refused.value.token) as back:
            appeal = await back.appeal((await anext(back.notices())).id, "I am sorry.")
        case = (await first(feed, events.NewCase)).case
        assert (case.id, case.act, await anext(mo.cases(player=player.username))) == (appeal.id, ban.id, case)
        assert await mo.reverse_act(case.act, "They said sorry.") == await anext(mo.acts(player=player.username))
        assert not (await ada.me()).banned

        account.change(server, is_staff=False)
        with pytest.raises(errors.Forbidden):
            await keep_subscribing(feed)


async def test_the_manuals_chat_bot(embedded, tmp_path):
    [example] = [block.text for block in blocks("docs/moderation.md") if block.text.startswith("# announce.py")]
    assert len(example.splitlines()) < 40
    (tmp_path / "announce.py").write_text(example.replace(ADDRESS, embedded.url.removeprefix("http://")))
    ada, bob = Account.guest(embedded.url), Account.guest(embedded.url)
    env = os.environ | {"TOKEN": moderator(embedded)[1], "PYTHONPATH": str(ROOT)}
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    bob.post("/reports", user=ada.session["user"]["id"], reason="Before it started.")
    bot = await asyncio.create_subprocess_exec(sys.executable, tmp_path / "announce.py", env=env, **pipes)

    async def says(pattern):
        async with asyncio.timeout(60):
            async for line in bot.stdout:
                if found := re.search(pattern, line.decode()):
                    return found
        raise AssertionError(f"It ended without saying {pattern}.")

    try:
        await says(f"report about {ada.name}: 'Before it started.'")
        bob.post("/reports", user=ada.session["user"]["id"], reason="Rude.")
        case = (await says(f"^(.+): report about {ada.name}: 'Rude.'"))[1]
        bot.stdin.write(f"what\nunban {case} Why not\nwarn {case} Rude to a guest\nclose {case} Warned\n".encode())
        for answer in ("Reply with an act", "is not banned", "Warned", "Closed a case"):
            await says(answer)
        bot.stdin.close()
        assert await asyncio.wait_for(bot.wait(), 30) == 0
    finally:
        if bot.returncode is None:
            bot.kill()
    assert [each.get("/me/notices")["results"][0]["kind"] for each in (ada, bob)] == ["warn", "report"]
