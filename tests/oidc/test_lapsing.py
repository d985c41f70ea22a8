"""Someone whom the provider has removed cannot sign in again, and so loses what their last sign-in gave."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from accounts import resets
from duel2048 import schedule
from duel2048.lifecycle.registering import register_newcomer
from duel2048.oidc import identities
from duel2048.oidc.provider import Person
from tests.support.accounts import PASSWORD, log_in, named_token, register
from tests.support.players import Api

ADA = Person("https://login.example.org", "s-1")
ZONE = ZoneInfo("America/Los_Angeles")


@pytest.fixture
def member(db, clock, settings):
    """She signs in during a lesson on 1 April."""
    settings.OIDC_ISSUER, settings.DAY_ZONE = ADA.issuer, ZONE
    clock.move_to(at(4, 1, 10))
    return Api(register_newcomer(identities.vouch_for(ADA), "ada", None, "192.0.2.1")[1])


def at(month, day, hour):
    return datetime(2030, month, day, hour, tzinfo=ZONE).astimezone(UTC)


def still_in(clock, moment, *callers):
    clock.move_to(moment)
    schedule.CHORES["revoke_lapsed_tokens"].run()
    return [caller.request("GET", "/me").status_code == 200 for caller in callers]


def test_a_login_ends_in_the_night_after_a_week_and_a_named_token_after_a_month(clock, member):
    callers = member, named_token(member), register("bob")
    assert still_in(clock, at(4, 8, 23), *callers) == [True, True, True]
    assert still_in(clock, at(4, 9, 0), *callers) == [False, True, True]
    assert still_in(clock, at(5, 1, 23), *callers) == [False, True, True]
    assert still_in(clock, at(5, 2, 0), *callers) == [False, False, True]


def test_signing_in_again_keeps_named_tokens(clock, member):
    bot = named_token(member)
    clock.move_to(at(4, 30, 10))
    again = Api(identities.log_in(ADA)[1])
    assert still_in(clock, at(5, 2, 0), member, bot, again) == [False, True, True]


def test_a_duel_is_finished_first(clock, member):
    clock.move_to(at(4, 8, 23))
    member.post("/duels", {"house": "beginner"})
    assert still_in(clock, at(4, 9, 0), member) == [True]
    assert still_in(clock, at(4, 10, 0), member) == [False]


def test_an_account_with_a_password_does_not_depend_on_the_provider(clock, member):
    resets.confirm_reset(resets.make_code(identities.account_of(ADA)), PASSWORD, "192.0.2.1")
    ada = log_in("ada")
    assert still_in(clock, at(9, 1, 0), ada) == [True]


def test_nobody_is_logged_out_of_a_server_that_has_given_its_provider_up(clock, settings, member):
    settings.OIDC_ISSUER = ""
    assert still_in(clock, at(9, 1, 0), member) == [True]
