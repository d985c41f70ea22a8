"""Through real servers. They are shared, so each test looks only at its own duels."""

import asyncio
import sys
from contextlib import closing

import pytest

from duel2048.client import Client, events, results
from tests.client.support import FlakyNetwork
from tests.docs.pages import ADDRESS, blocks
from tests.support.live import Socket
from tests.support.scenes import invite_duel, quick_duel
from tools.stack import Process, wait_for
from tools.stack.process import clean_environment
from tools.stack.programs import ROOT


def play(first, second, duel=None):
    duel = duel or quick_duel(first, second, mode="big")
    for player in (first, second):
        player.post(f"/duels/{duel['id']}/ready")
    return second.post(f"/duels/{duel['id']}/resign")["id"]


def feed_until(socket, last, among):
    """What the feed told of these duels, up to the finish of `last`. One server must have made it all."""
    told = []
    while (last, "finished") not in told:
        duel = socket.until("feed")["duel"]
        assert duel["game"] is None
        told.append((duel["id"], duel["status"]))
    return [each for each in told if each[0] in among]


def whole(*duels):
    return [(duel, status) for duel in duels for status in ("active", "finished")]


@pytest.fixture(params=["embedded", "cluster"])
def urls(request):
    """The first and the last server."""
    servers = request.getfixturevalue(request.param).servers
    return servers[0].url, servers[-1].url


def test_the_feed_tells_of_each_start_and_finish_once(urls, live_player):
    ada, bob, cyd = (live_player(urls[0]) for _ in range(3))
    hers, his = ({"feed": "duels", "user": player.get("/me")["username"].upper()} for player in (ada, bob))
    with closing(Socket(urls[1])) as anonymous:
        anonymous.send("auth", token=None)
        of_ada, of_both, leaving = cyd.socket(urls[1]), ada.socket(urls[1]), bob.socket(urls[1])
        for socket, subscriptions in {
            anonymous: [{"feed": "duels"}, hers],
            of_ada: [hers],
            of_both: [hers, his],
            leaving: [{"feed": "duels"}, his, hers],
        }.items():
            assert {socket.ask("subscribe", **each)["type"] for each in subscriptions} == {"ok"}
        assert {leaving.ask("unsubscribe", **each)["type"] for each in ({"feed": "duels"}, his)} == {"ok"}

        unlisted = play(ada, bob, invite_duel(ada, bob))
        first, without_ada, last = play(ada, bob), play(bob, cyd), play(cyd, ada)
        ours = {unlisted, first, without_ada, last}
        for socket in (anonymous, of_both):
            assert feed_until(socket, last, ours) == whole(first, without_ada, last)
        for socket in (of_ada, leaving):
            assert feed_until(socket, last, ours) == whole(first, last)


def test_a_wrong_subscription_is_refused(embedded, live_player):
    socket = live_player(embedded.url).socket()
    for kind in ("subscribe", "unsubscribe"):
        for fields in ({}, {"user": "ada"}, {"feed": "games"}, {"feed": "duels", "duel": "1"}, {"feed": 1}):
            assert socket.ask(kind, **fields)["code"] == "invalid", fields
        for name in ("", "no such player", "é" * 5000):
            assert socket.ask(kind, feed="duels", user=name)["code"] == "not_found"


async def test_the_client_follows_the_feed_again_after_a_reconnect(embedded, live_player):
    ada, bob = live_player(embedded.url), live_player(embedded.url)
    async with (
        asyncio.timeout(60),
        FlakyNetwork(embedded.servers[0].port) as network,
        Client(network.url) as client,
        client.connect() as connection,
    ):
        await connection.subscribe_feed(user=ada.get("/me")["username"])
        hello, cuts = connection.hello, iter([True])
        network.cut = lambda data, to_server: b'"ping"' in data and next(cuts, False)
        await connection.ping()
        assert connection.hello is not hello
        await connection.ping()  # answered after the subscription that was sent again
        duel = await asyncio.to_thread(play, ada, bob)
        feed = (event.duel async for event in connection if isinstance(event, events.Feed))
        assert [(each.id, each.status) for each in (await anext(feed), await anext(feed))] == whole(duel)


async def test_the_client_reads_results_page_after_page(embedded, live_player, monkeypatch):
    monkeypatch.setattr(results, "PAGE_SIZE", 2)
    ada, bob = live_player(embedded.url), live_player(embedded.url)
    async with Client(embedded.url) as client:
        cursor = await client.results_cursor()
        duels = [play(ada, bob) for _ in range(3)]
        found = [each async for each in client.results(after=cursor, wait=False) if each.duel.id in duels]
        assert [each.duel.id for each in found] == duels
        rest = [each.duel.id async for each in client.results(after=found[0].cursor, wait=False)]
        assert [duel for duel in rest if duel in duels] == duels[1:]


def test_the_example_misses_and_doubles_nothing_when_it_is_killed(cluster, live_player, tmp_path):
    (example,) = [block.text for block in blocks("docs/feeds.md") if block.language == "python"]
    assert len(example.splitlines()) < 30
    (tmp_path / "results.py").write_text(example.replace(f"http://{ADDRESS}", cluster.url))
    log, env = tmp_path / "results.log", clean_environment() | {"PYTHONPATH": str(ROOT)}
    ada, bob = (live_player(server.url) for server in cluster.servers)
    duels = []

    def printed():
        return [line.split()[1] for line in log.read_text().splitlines()] if log.exists() else []

    with Process([sys.executable, "results.py"], tmp_path / "output", env) as program:
        wait_for(printed, "the first cursor")
        for _ in range(3):
            program.kill()
            duels += [play(ada, bob), play(bob, ada)]  # one ends at each server
            program.start()
            duels.append(play(ada, bob))
            wait_for(lambda missed=duels[-3]: missed in printed(), "a result")
        wait_for(lambda: duels[-1] in printed(), "the last result")
    assert [each for each in printed() if each in duels] == duels
