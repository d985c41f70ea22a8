import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import argon2.low_level
import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher, make_password

from accounts import passwords
from accounts.models import User
from duel2048 import settings as real_settings
from duel2048.common.limits import RATES
from tests.support.accounts import PASSWORD, log_in, new_guest, register

pytestmark = pytest.mark.django_db
GUESSES, FROM_ANYWHERE = RATES.failed_logins_per_account_and_address, RATES.failed_logins_per_account


@pytest.fixture
def hashes(settings, monkeypatch):
    """Turns on the real hasher, and lists the thread of each hash."""
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    threads = []

    def watch(work):
        return lambda *args, **options: threads.append(threading.get_native_id()) or work(*args, **options)

    monkeypatch.setattr(argon2.low_level, "hash_secret", watch(argon2.low_level.hash_secret))
    monkeypatch.setattr(argon2.PasswordHasher, "verify", watch(argon2.PasswordHasher.verify))
    return threads


def use_up_guesses(username):
    for attempt in range(FROM_ANYWHERE.count):
        spelling = username.upper() if attempt % 2 else f" {username}"
        log_in(spelling, "a guess", address=f"127.0.1.{attempt}", expect="bad_credentials")


def test_login_forgives_case_and_surrounding_spaces(ada):
    assert log_in(" ADA\t").id == ada.id


def test_a_password_is_taken_exactly():
    register("ada", password=f" {PASSWORD} ")
    log_in("ada", PASSWORD, expect="bad_credentials")
    log_in("ada", f" {PASSWORD} ")


def test_every_failure_looks_alike_and_costs_one_hash(hashes):
    names = [register("ada").user.username, new_guest().user.username, "nobody"]
    hashes.clear()
    replies = [log_in(name, "a guess", expect="bad_credentials") for name in names]
    assert replies == [replies[0]] * 3
    assert len(hashes) == 3


@pytest.mark.parametrize("username", ["ada", "nobody"])
def test_guessing_is_slowed_per_account_from_any_address(clock, ada, username):
    use_up_guesses(username)
    clock.advance(FROM_ANYWHERE.seconds - 1)
    for _ in range(GUESSES.count):  # these check no password, and so are no guesses
        assert log_in(username, expect="rate_limited")["retry_after_ms"] == 1000
    clock.advance(1)
    log_in("ada")


@pytest.mark.parametrize("username", ["ada", "nobody"])
def test_a_strangers_guesses_stop_only_the_stranger(ada, username):
    for attempt in range(FROM_ANYWHERE.count + 1):
        log_in(username, "a guess", "127.0.0.9", "bad_credentials" if attempt < GUESSES.count else "rate_limited")
    log_in(username, address="127.0.0.9", expect="rate_limited")
    log_in(username, "a slip", expect="bad_credentials")
    log_in("ada")


def test_right_passwords_are_not_counted_as_guesses(ada):
    for _ in range(FROM_ANYWHERE.count + 1):
        log_in("ada")


def test_guessing_is_slowed_per_address(ada, spend_all):
    spend_all("logins_per_address", "127.0.0.9")
    log_in("ada", address="127.0.0.9", expect="rate_limited")
    log_in("ada")


def test_a_strangers_guesses_do_not_stop_a_change_of_password(ada):
    use_up_guesses("ada")
    ada.post("/me/password", {"old_password": PASSWORD, "new_password": "a new password"})
    log_in("ada", "a new password")


def test_only_the_right_password_learns_of_a_ban(clock, ada, ban):
    ban(ada)
    log_in("ada", "a guess", expect="bad_credentials")
    log_in("ada", expect="banned")
    clock.advance(86_400)
    log_in("ada")


def test_passwords_are_stored_with_argon2id(hashes):
    assert register("ada").user.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")


def test_an_accent_may_be_typed_either_way(hashes):
    register("ada", password="caf\u00e9 au lait")
    log_in("ada", "cafe\u0301 au lait")


def test_a_hash_with_other_parameters_is_renewed_at_login(hashes):
    older = Argon2PasswordHasher()
    older.memory_cost, older.parallelism = 64, 1
    User.objects.create(username="ada", password=older.encode(PASSWORD, older.salt()))
    assert "m=19456" in log_in("ada").user.password


def test_hashing_keeps_to_a_few_threads_that_give_way(hashes):
    with ThreadPoolExecutor(8) as callers:
        list(callers.map(make_password, [PASSWORD] * 8))
    assert 1 <= len(set(hashes)) <= passwords.HASHING_THREADS
    if sys.platform == "linux":
        assert os.getpriority(os.PRIO_PROCESS, hashes[0]) == min(19, os.nice(0) + passwords.NICENESS)
