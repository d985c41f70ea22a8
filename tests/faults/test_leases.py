"""A server renews a lease in Postgres, which an outage keeps it from doing."""

from uuid import uuid4

from duel2048.gateway import admission, presence, queries


def test_sockets_are_not_evicted_by_the_first_chores_after_an_outage_of_hours(db, clock):
    process = uuid4()
    presence.renew(process, [])
    (socket,) = admission.register_sockets(process, [(None, "127.0.0.1")])

    clock.advance(3 * 3600)
    presence.forget_dead_processes()

    assert queries.lost_access([], [socket]) == (set(), set())
