"""Watching an arena, on both stacks. The sweep that pairs here is the real one."""

import secrets

import pytest

from tests.support.arenas import create, join
from tests.support.live import Socket, start_live


@pytest.mark.parametrize("kind", ["embedded", "cluster"])
def test_each_watcher_hears_the_standings_with_their_own(request, live_player, kind):
    urls = request.getfixturevalue(kind).urls
    ada, bob = live_player(urls[0]), live_player(urls[-1])
    ada.post("/auth/register", {"username": f"p{secrets.token_hex(6)}", "password": "corner strategy"})
    arena, hers, his, theirs = create(ada), ada.socket(), bob.socket(), Socket(urls[-1], None)
    bob.sockets.append(theirs)
    theirs.send("auth", token=None)
    for socket in (hers, his, theirs):
        assert socket.ask("subscribe", arena=arena["id"])["top"] == []
    assert hers.ask("subscribe", arena=ada.id)["code"] == "not_found"
    assert hers.ask("subscribe", arena=arena["id"], feed="duels")["code"] == "invalid"

    join(arena, ada, bob)
    start_live(duel := his.duel(arena=arena["id"]), ada, bob)
    ada.post(f"/duels/{duel['id']}/resign")
    ada.delete(f"/arenas/{arena['id']}")
    ends = [socket.until("arena", lambda f: f["arena"]["status"] == "finished") for socket in (his, hers, theirs)]
    top = ends[0]["top"]
    assert [(row["user"]["id"], row["points"]) for row in top] == [(bob.id, 1), (ada.id, 0)]
    assert [frame["arena"]["me"] for frame in ends] == [*top, None]
    assert hers.ask("unsubscribe", arena=arena["id"])["type"] == "ok"
