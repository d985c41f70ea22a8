from datetime import timedelta

import pytest

from accounts.models import FOR_GOOD, User
from tests.support.accounts import PASSWORD, log_in, named_token, new_guest
from tests.support.bans import ban

pytestmark = pytest.mark.usefixtures("clock", "db")


@pytest.mark.parametrize(("days", "until"), [(2, "2030-01-04T12:00:00.000Z"), (None, None)])
def test_a_banned_player_is_told_until_when(clock, ada, days, until):
    ban(ada, clock.now() + timedelta(days=days) if days else FOR_GOOD)
    assert ada.get("/me", expect="banned")["until"] == log_in("ada", expect="banned")["until"] == until


def test_a_banned_player_can_export_and_delete_with_the_password(ada):
    game = ada.post("/games")
    ban(ada)
    assert [each["id"] for each in ada.get("/me/export")["games"]] == [game["id"]]
    ada.delete("/me", {"password": "a guess"}, expect="bad_credentials")
    ada.delete("/me", {"password": PASSWORD}, expect=204)
    ada.get("/me/export", expect="unauthenticated")
    assert User.objects.get(id=ada.id).deleted


def test_a_banned_guest_can_delete_itself():
    guest = new_guest()
    ban(guest)
    guest.delete("/me", expect=204)


def test_a_banned_player_can_log_out(ada):
    ban(ada)
    ada.post("/auth/logout", expect=204)
    ada.get("/me", expect="unauthenticated")


def test_a_ban_gives_a_named_token_no_more_than_it_had(ada):
    bot = named_token(ada)
    ban(ada)
    bot.get("/me/export", expect="forbidden")
    bot.delete("/me", {"password": PASSWORD}, expect="forbidden")
    bot.post("/auth/logout", expect=204)
