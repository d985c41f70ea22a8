"""Real servers keep the record by which a duel is judged interrupted."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.faults.visitor import start_duel
from tests.support.deadlines import database_of
from tools.stack import wait_for


def backdate(env, duel):
    """As if the duel had begun a minute ago, and the servers had been away for the last half of that."""
    zone = UTC if "DATABASE_URL" in env else None
    began, stopped = ((datetime.now(UTC) - timedelta(seconds=ago)).replace(tzinfo=zone) for ago in (60, 30))
    with database_of(env) as run:
        run("UPDATE duels_duel SET starts_at = ? WHERE id = ?", str(began), duel.replace("-", ""))
        run("DELETE FROM gateway_opensocket")
        run("DELETE FROM gateway_process")
        assert run("UPDATE duels_uptime SET since = ?, until = ?", str(began), str(stopped)).rowcount


@pytest.mark.parametrize("kind", ["stack", "make_embedded"])
def test_a_duel_that_every_server_was_away_for_is_played_out_unrated(request, visit, kind):
    made = request.getfixturevalue(kind)
    deployment = made if kind == "stack" else made({"DUEL2048_COUNTDOWN_SECONDS": "0"})
    ada, bob = visit(deployment.servers[0]), visit(deployment.servers[0])
    duel, game, his_game = start_duel(ada, bob)
    assert ada.call("GET", f"/duels/{duel}")["rated"]
    for server in deployment.servers:
        server.kill()
    backdate(deployment.env, duel)

    deployment.servers[0].start()

    wait_for(lambda: ada.call("GET", f"/duels/{duel}")["interrupted"], "the duel to be marked")
    assert ada.slide(game, 1, 20).is_success
    assert bob.slide(his_game, 1, 20).is_success
    ended = bob.call("POST", f"/duels/{duel}/resign")
    assert (ended["winner"], ended["played"], ended["rated"]) == (ada.id, True, False)
    assert ada.call("GET", "/me")["rating"] == 1500
