"""Redis and Celery make news quick. Nothing depends on them."""

import pytest
import redis

from tests.faults.visitor import start_duel
from tests.support.deadlines import run_out
from tools.stack import wait_for


def play_a_whole_duel(stack, ada, bob):
    ada.enter("login")
    duel_id, game, _ = start_duel(ada, bob)
    played = ada.socket.slide(game, 1, 12)["game"]
    assert played["seq"] == 12
    assert bob.socket.wait("progress", where=lambda frame: frame["seq"] == 12)["score"] == played["score"]
    run_out(stack.env, duel_id)
    for player in (ada, bob):
        duel = player.socket.duel_when("finished")
        assert (duel["reason"], duel["winner"]) == ("time", ada.id)


def wait_until_emoji_cross(ada, bob):
    """They are not stored, so only Redis can carry one to another server."""
    duel, _, _ = start_duel(ada, bob)
    for sender, receiver in ((ada, bob), (bob, ada)):

        def arrives(sender=sender, receiver=receiver):
            sender.request("POST", f"/duels/{duel}/reactions", emoji="👍")
            try:
                return receiver.socket.wait("reaction", seconds=0.5)
            except TimeoutError:
                return None

        wait_for(arrives, "an emoji from the other server", timeout=30)
    ada.call("POST", f"/duels/{duel}/resign")


def wait_for_a_sweep(database):
    [(now,)] = database.execute("SELECT now()")
    swept = "SELECT FROM common_heartbeat WHERE name = 'sweep' AND beat_at > %s"
    wait_for(lambda: database.execute(swept, [now]).rowcount, "the worker's next sweep")


@pytest.mark.parametrize(("fault", "cure"), [("kill", "start"), ("freeze", "thaw")])
def test_duels_and_logins_go_on_without_redis_and_it_is_used_again_once_back(stack, database, rivals, fault, cure):
    wait_for_a_sweep(database)
    getattr(stack.redis, fault)()
    play_a_whole_duel(stack, *rivals)

    getattr(stack.redis, cure)()
    wait_until_emoji_cross(*rivals)
    wait_for_a_sweep(database)


def test_the_worker_ends_a_deserted_duel_though_redis_was_wiped(stack, database, visit):
    ada, bob = (visit(server) for server in stack.servers)
    duel, game, _ = start_duel(ada, bob)
    assert ada.slide(game, 1, 12).is_success
    ended = "SELECT reason, winner_id::text FROM duels_duel WHERE id = %s AND status = 'finished'"

    run_out(stack.env, duel)
    with redis.Redis.from_url(stack.redis.url) as broker:
        # Over and over, so that some wipe falls between a task's sending and its time.
        result = wait_for(lambda: broker.flushall() and database.execute(ended, [duel]).fetchone(), "the end")

    assert result == ("time", ada.id)


def test_duels_and_logins_go_on_without_celery(stack, rivals):
    stack.workers[0].kill()
    play_a_whole_duel(stack, *rivals)
