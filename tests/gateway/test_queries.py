from datetime import timedelta
from uuid import uuid4

from accounts.models import Token, User
from duel2048.duels.models import Duel
from duel2048.duels.reading import SCHEDULE_GOES_FIRST
from duel2048.gateway import admission, presence, queries
from tests.support.scenes import invite_duel, start


def test_it_finds_revoked_and_banned_tokens_and_evicted_sockets(clock, ada, bob, cyd):
    process = uuid4()
    presence.renew(process, [])
    sockets = admission.register_sockets(process, [(player.user.id, "here") for player in (ada, bob, cyd)])
    tokens = [Token.objects.get(user=player.user).id for player in (ada, bob, cyd)]
    assert queries.lost_access(set(tokens), sockets) == queries.lost_access(set(), []) == (set(), set())
    ada.post("/auth/logout")
    User.objects.filter(id=bob.id).update(banned_until=clock.now() + timedelta(days=1))
    presence.release([sockets[2]])
    assert queries.lost_access(set(tokens), sockets) == (set(tokens[:2]), {sockets[2]})


def test_it_gives_both_seats_of_duels_that_are_open_lately_ended_or_followed(clock, ada, bob, cyd):
    duel = invite_duel(ada, bob)

    def seen(users, followed=(), since=None):
        return queries.seats_around([player.user.id for player in users], set(followed), since or clock.now())

    seats = seen([ada])
    assert ({str(seat.user) for seat in seats}, seen([cyd])) == ({ada.id, bob.id}, [])
    ada.post(f"/duels/{duel['id']}/resign")
    ended_at = clock.now()
    clock.advance(1)
    assert (len(seen([ada])), len(seen([ada], since=ended_at)), len(seen([], [seats[0].duel]))) == (0, 2, 2)


def late_seats(clock, player):
    return [seat.user for seat in queries.seats_around([player.user.id], [], clock.now()) if seat.late]


def test_a_duel_is_late_once_the_worker_has_had_its_time(clock, ada, bob):
    clock.move_to(Duel.objects.get(id=invite_duel(ada, bob)["id"]).due_at)
    assert late_seats(clock, ada) == []
    clock.move_to(clock.now() + queries.WORKER_GOES_FIRST)
    assert set(late_seats(clock, ada)) == {ada.user.id, bob.user.id}


def test_the_houses_seat_is_late_once_it_has_long_been_still(clock, ada):
    start(clock, ada.post("/duels", {"house": "casual"}), ada)
    assert late_seats(clock, ada) == []
    clock.move_to(clock.now() + SCHEDULE_GOES_FIRST)
    assert late_seats(clock, ada) == [User.objects.get(house="casual").id]
