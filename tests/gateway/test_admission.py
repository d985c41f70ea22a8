from contextlib import closing
from uuid import uuid4

import pytest
from django.db import connection

from duel2048.common.errors import Refused
from duel2048.common.limits import LIMITS
from duel2048.gateway import admission, presence
from duel2048.gateway.models import OpenSocket

PER_ACCOUNT, PER_ADDRESS = LIMITS.sockets_per_account, LIMITS.sockets_per_address


@pytest.fixture(params=["together", "one by one"])
def take(request, settings, clock, db):
    """Gives each newcomer's row, or the code of its refusal."""
    settings.RATE_LIMITS = True
    presence.renew(process := uuid4(), [])

    def take(*newcomers):
        batches = [newcomers] if request.param == "together" else [[each] for each in newcomers]
        taken = [place for batch in batches for place in admission.register_sockets(process, batch, wait=False)]
        return [place.code if isinstance(place, Refused) else place for place in taken]

    take.process = process
    return take


def held_by_another_server(*newcomers):
    presence.renew(process := uuid4(), [])
    return admission.register_sockets(process, newcomers)


def still_open(ids):
    return [OpenSocket.objects.filter(id=each).exists() for each in ids]


def test_an_accounts_oldest_sockets_give_way_even_if_they_are_new(take, ada, bob):
    old = held_by_another_server((ada.user.id, "home"), (bob.user.id, "home"))
    new = take(*[(ada.user.id, "home")] * (PER_ACCOUNT + 2))
    assert still_open([*old, *new]) == [False, True, False, False] + [True] * PER_ACCOUNT


def test_a_full_address_refuses_only_those_with_no_socket_there(take, ada, bob):
    (lingering, *_) = held_by_another_server((ada.user.id, "school"), *[(None, "school")] * (PER_ADDRESS - 2))
    last, one_more, stranger, returning, again, elsewhere = take(
        *[(user, "school") for user in (None, None, bob.user.id, ada.user.id, ada.user.id)], (bob.user.id, "home")
    )
    assert one_more == stranger == "limit_reached"
    assert still_open([lingering, last, returning, again, elsewhere]) == [False, True, False, True, True]
    assert OpenSocket.objects.count() == PER_ADDRESS + 1


def test_a_socket_that_gives_way_frees_its_place_at_its_address(take, ada):
    held_by_another_server((ada.user.id, "school"), *[(None, "school")] * (PER_ADDRESS - 1))
    *_, first, second = take(*[(ada.user.id, "home")] * PER_ACCOUNT, (None, "school"), (None, "school"))
    assert (still_open([first]), second) == ([True], "limit_reached")


def test_a_dead_servers_sockets_count_until_its_lease_lapses(take, clock):
    held_by_another_server(*[(None, "school")] * PER_ADDRESS)
    assert take((None, "school")) == ["limit_reached"]
    clock.move_to(clock.now() + presence.LEASE)
    presence.renew(take.process, [])
    assert still_open(take((None, "school"))) == [True]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_locked_account_is_left_out_and_holds_up_no_other(ada, bob):
    presence.renew(process := uuid4(), [])
    with closing(connection.copy()) as other, other.cursor() as cursor:
        other.set_autocommit(False)
        cursor.execute("SELECT 1 FROM accounts_user WHERE id = %s FOR UPDATE", [ada.id])
        locked, *free = admission.register_sockets(
            process, [(user, "home") for user in (ada.user.id, bob.user.id, None)], wait=False
        )
    assert (locked, still_open(free), OpenSocket.objects.count()) == (None, [True, True], 2)
