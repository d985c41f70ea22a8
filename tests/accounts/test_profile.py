import pytest

from duel2048.common.limits import RATES
from tests.support.accounts import PASSWORD, log_in, named_token, new_guest

pytestmark = pytest.mark.django_db
NEW = "a new password"


def test_only_the_owner_sees_the_email(ada, bob, nobody):
    mine = ada.get("/me")
    assert ada.get("/users/ada") == mine
    assert (mine.pop("email"), mine.pop("has_password")) == ("ada@example.org", True)
    assert nobody.get("/users/ADA") == bob.get("/users/ada") == named_token(ada).get("/me") == mine


@pytest.mark.parametrize("name", ["nobody", "%00", "%ff", "a" * 500])
def test_an_unknown_player_is_not_found(nobody, name):
    nobody.get(f"/users/{name}", expect="not_found")


@pytest.mark.parametrize(("sent", "kept"), [(" new@example.org ", "new@example.org"), ("", None), (None, None)])
def test_the_email_is_changed_or_removed(ada, sent, kept):
    assert ada.patch("/me", {"email": sent, "password": PASSWORD})["email"] == kept
    assert ada.get("/me")["email"] == kept


def test_nothing_else_can_be_patched(ada):
    before = ada.get("/me")
    ada.patch("/me", {"email": None, "password": PASSWORD, "rating": 3000, "username": "admin"}, expect="invalid")
    assert ada.get("/me") == before


def test_a_change_of_password_revokes_the_other_tokens(ada):
    others = [log_in("ada"), named_token(ada)]
    ada.post("/me/password", {"old_password": PASSWORD, "new_password": NEW}, expect=204)
    for other in others:
        other.get("/me", expect="unauthenticated")
    ada.get("/me")
    log_in("ada", expect="bad_credentials")
    log_in("ada", NEW)


def test_a_weak_new_password_changes_nothing(ada):
    reply = ada.post("/me/password", {"old_password": PASSWORD, "new_password": "password"}, expect="invalid")
    assert list(reply["errors"]) == ["new_password"]
    log_in("ada")


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("PATCH /me", {"password": "a guess", "email": None}),
        ("DELETE /me", {"password": "a guess"}),
        ("POST /me/password", {"old_password": "a guess", "new_password": NEW}),
    ],
)
def test_a_stolen_token_cannot_guess_the_password_freely(ada, route, body):
    for _ in range(RATES.failed_logins_per_account_and_address.count):
        ada.call(*route.split(), body, expect="bad_credentials")
    ada.call(*route.split(), body, expect="rate_limited")
    assert log_in("ada").get("/me")["email"] == "ada@example.org"


def test_a_guest_has_no_password_or_email_to_change():
    guest = new_guest()
    guest.patch("/me", {"email": "a@example.org", "password": "!"}, expect="forbidden")
    guest.post("/me/password", {"old_password": "!", "new_password": NEW}, expect="forbidden")


def test_a_banned_player_can_change_nothing(ada, ban):
    ban(ada)
    ada.post("/me/password", {"old_password": PASSWORD, "new_password": NEW}, expect="banned")
    ada.patch("/me", {"email": None, "password": PASSWORD}, expect="banned")


def test_a_change_of_password_whose_reply_was_lost_can_be_sent_again(ada):
    change = {"old_password": PASSWORD, "new_password": "a new password"}
    ada.post("/me/password", change, expect=204)
    ada.post("/me/password", change, expect=204)
    ada.post("/me/password", change | {"new_password": "another guess"}, expect="bad_credentials")
    log_in("ada", "a new password").post("/me/password", change, expect="bad_credentials")
