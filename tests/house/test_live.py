"""Real servers. `tests/faults/test_house.py` breaks them."""

import asyncio

import pytest

from duel2048.client import Bot, Client, command, strategies
from tests.support.live import start_live

SHORT = {"size": 4, "goal": 32}


@pytest.fixture(params=["embedded", "cluster"])
def deployment(request):
    return request.getfixturevalue(request.param)


def test_a_visitor_hears_the_house_play_and_win_and_then_races_its_ghost(deployment, live_player):
    ada = live_player(deployment.url)
    socket = ada.socket(deployment.urls[-1])
    body, replays = {"house": "expert", "rules": SHORT}, []
    for _ in range(2):
        duel = ada.post("/duels", body, expect=201)
        its = duel["players"][1]
        start_live(duel, ada)
        progress = socket.until("progress", lambda frame, duel=duel: frame["duel"] == duel["id"])
        assert progress["player"] == its["user"]["id"]
        ended = socket.duel(id=duel["id"], status="finished")
        assert (ended["reason"], ended["winner"]) == ("tile", its["user"]["id"])
        replay = ada.get(f"/games/{its['game']}/replay")
        replays.append((replay["seed"], replay["actions"], replay["times_ms"]))
        body = {"ghost": its["game"]}
    assert replays[0] == replays[1]


async def test_the_client_plays_the_house_and_races_its_own_ghost(embedded):
    async with Client(embedded.url) as client:
        bot = Bot(client, strategies.casual)
        await bot.sign_up()
        assert "beginner" in (await client.config()).house_levels
        first = await bot.play(await client.play_house("beginner", rules=SHORT))
        mine, its = first.players
        assert (first.winner, its.user.house, its.house_level) == (mine.user.id, True, "beginner")
        ghost = (await client.race_ghost(mine.game)).players[1].ghost_of
        assert (ghost.game, ghost.user.id) == (mine.game, mine.user.id)


async def test_a_bot_practises_against_the_house_once_it_has_finished_its_duel(embedded, capsys):
    async with Client(embedded.url) as client:
        await client.guest()
        await client.play_house("casual", rules=SHORT)
        options = ["--url", embedded.url, f"--token={client.token}", "--strength", "strong", "--duels", "2"]
        assert await asyncio.to_thread(command.main, [*options, "--house", "beginner", "--mode", "blitz"]) == 0
        played = [(duel.mode, duel.players[1].house_level, duel.status) async for duel in client.duels()]
    assert played == [("blitz", "beginner", "finished"), (None, "casual", "finished")]
    assert "v house-beginner" in capsys.readouterr().out
