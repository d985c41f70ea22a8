import threading
from functools import partial

import pytest

from accounts import passwords, resets
from accounts.models import User
from duel2048.common.limits import RATES
from tests.support.accounts import PASSWORD, new_guest
from tests.support.players import Api
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def statuses(path, bodies, token=None):
    replies = at_once(*(partial(Api(token).request, "POST", path, body) for body in bodies))
    return sorted(reply.status_code for reply in replies)


@pytest.fixture
def neck_and_neck(monkeypatch):
    """Holds two requests until both have made the checks that come before a lock."""
    barrier, hash_if_good = threading.Barrier(2), passwords.hash_if_good
    monkeypatch.setattr(passwords, "hash_if_good", lambda *args: (barrier.wait(30), hash_if_good(*args))[1])


@pytest.mark.parametrize("names", [("ada", "ADA"), ("Milla", "MiIla")])
def test_one_name_in_two_spellings_goes_to_one_player(neck_and_neck, names):
    assert statuses("/auth/register", [{"username": name, "password": PASSWORD} for name in names]) == [201, 409]


def test_a_guest_is_registered_once(neck_and_neck):
    bodies = [{"username": name, "password": PASSWORD} for name in ("ada", "bob")]
    assert statuses("/auth/register", bodies, new_guest().token) == [201, 403]
    assert User.objects.count() == 1


def test_a_reset_code_works_once(ada, neck_and_neck):
    body = {
        "code": resets.make_code(ada.user),
        "new_password": "a new one",
    }
    assert statuses("/auth/password-reset/confirm", [body, body]) == [204, 400]


def test_guesses_sent_together_do_not_pass_the_limit(ada):
    allowed = RATES.failed_logins_per_account_and_address.count
    guesses = [{"username": "ada", "password": "a guess"}] * (allowed + 4)
    assert statuses("/auth/login", guesses) == [401] * allowed + [429] * 4
