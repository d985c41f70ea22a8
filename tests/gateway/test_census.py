import asyncio
from datetime import timedelta
from uuid import UUID, uuid4

import pytest
from django.utils import timezone

from accounts.models import Token, User
from duel2048.gateway import census, presence
from duel2048.gateway.direct_census import DirectCensus
from tests.support.scenes import invite_duel


def test_it_finds_revoked_and_banned_tokens_and_evicted_sockets(clock, ada, bob, cyd):
    process = uuid4()
    presence.renew(process, [])
    sockets = [presence.admit(process, player.user.id, "here") for player in (ada, bob, cyd)]
    tokens = [Token.objects.get(user=player.user).id for player in (ada, bob, cyd)]
    assert census.lost_access(set(tokens), sockets) == census.lost_access(set(), []) == (set(), set())
    ada.post("/auth/logout")
    User.objects.filter(id=bob.id).update(banned_until=clock.now() + timedelta(days=1))
    presence.release([sockets[2]])
    assert census.lost_access(set(tokens), sockets) == (set(tokens[:2]), {sockets[2]})


def test_it_gives_both_seats_of_duels_that_are_open_lately_ended_or_followed(clock, ada, bob, cyd):
    duel = invite_duel(ada, bob)

    def seen(users, followed=(), since=None):
        return census.seats_around([player.user.id for player in users], set(followed), since or clock.now())

    seats = seen([ada])
    assert ({str(seat.user) for seat in seats}, seen([cyd])) == ({ada.id, bob.id}, [])
    ada.post(f"/duels/{duel['id']}/resign")
    ended_at = clock.now()
    clock.advance(1)
    assert (len(seen([ada])), len(seen([ada], since=ended_at)), len(seen([], [seats[0].duel]))) == (0, 2, 2)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_the_direct_census_gives_the_same_answers(new_player):
    players = [new_player(f"player{number}") for number in range(8)]
    process, day = uuid4(), timedelta(days=1)
    presence.renew(process, [])
    sockets = [presence.admit(process, player.user.id, "here") for player in players]
    tokens = {Token.objects.get(user=player.user).id for player in players}
    _, long_over, just_over = (invite_duel(*players[at : at + 2])["id"] for at in (0, 2, 4))
    players[2].post(f"/duels/{long_over}/resign")
    since = timezone.now()
    players[4].post(f"/duels/{just_over}/resign")
    players[6].post("/auth/logout")
    User.objects.filter(id=players[7].id).update(banned_until=since + day)
    User.objects.filter(id=players[5].id).update(banned_until=since - day)
    presence.release([sockets[0]])
    users = [player.user.id for player in players[::2]]

    with asyncio.Runner() as runner:
        direct = DirectCensus()
        for asked, counts in [((tokens, sockets), [2, 1]), ((set(), []), [0, 0])]:
            lost = runner.run(direct.lost_access(*asked))
            assert (lost, list(map(len, lost))) == (census.lost_access(*asked), counts)
        for asked, count in [((users, set()), 4), ((users, {UUID(long_over), UUID(just_over)}), 6), (([], set()), 0)]:
            seats = runner.run(direct.seats_around(*asked, since))
            assert (set(seats), len(seats)) == (set(census.seats_around(*asked, since)), count)
        runner.run(direct.close())
