"""A real server that is held up blames no player for it."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from tests.support.deadlines import database_of
from tests.support.scenes import invite_duel
from tools.stack import wait_for


def cut_short(env, duel, seconds):
    """Leaves a waiting duel so long to get ready. Gives its new deadline."""
    deadline = datetime.now(UTC) + timedelta(seconds=seconds)
    written = str(deadline.replace(tzinfo=None))
    with database_of(env) as run:
        run(
            "UPDATE duels_duel SET ready_by = ?, due_at = ? WHERE id = ?", written, written, duel["id"].replace("-", "")
        )
    return deadline


def test_a_ready_that_waits_for_the_database_counts_and_a_stall_is_recorded(embedded, live_player):
    ada, bob = live_player(embedded.url), live_player(embedded.url)
    duel = invite_duel(ada, bob)
    path, deadline = f"/duels/{duel['id']}", cut_short(embedded.env, duel, 2)

    with database_of(embedded.env) as run, ThreadPoolExecutor() as pool:
        run("BEGIN IMMEDIATE")
        ready = pool.submit(bob.post, f"{path}/ready")
        wait_for(lambda: datetime.now(UTC) > deadline, "the deadline")
        run("COMMIT")
        ready.result()

    ended = ada.get(path)
    assert (ended["reason"], ended["players"][1]["ready"], bob.id in ended["aborted_by"]) == ("no_show", True, False)

    (server,) = embedded.servers
    server.freeze()
    frozen_at = datetime.now(UTC)
    wait_for(lambda: datetime.now(UTC) > frozen_at + timedelta(seconds=1.5), "a stall")
    server.thaw()
    with database_of(embedded.env) as run:
        during = str((frozen_at + timedelta(seconds=0.7)).replace(tzinfo=None))
        wait_for(lambda: run("SELECT 1 FROM duels_lateness WHERE ? BETWEEN since AND until", during).fetchall())
