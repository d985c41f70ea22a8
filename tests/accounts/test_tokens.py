import hashlib

import pytest

from accounts import queries, tokens
from accounts.models import FOR_GOOD, Token, User
from duel2048.common.errors import Refused
from duel2048.common.limits import LIMITS
from tests.support.accounts import PASSWORD, log_in, named_token, new_guest
from tests.support.players import Api

pytestmark = pytest.mark.django_db


def test_only_a_hash_is_stored(ada):
    (row,) = Token.objects.values()
    assert bytes(row.pop("digest")) == hashlib.sha256(ada.token.encode()).digest()
    assert ada.token not in str(row)


def test_logout_revokes_that_token_alone(ada):
    phone = log_in("ada")
    phone.post("/auth/logout", expect=204)
    phone.get("/me", expect="unauthenticated")
    ada.get("/me")


def test_a_token_lasts_until_it_is_revoked(clock):
    guest = new_guest()
    clock.advance(10 * 365 * 86_400)
    guest.get("/me")


def test_a_named_token_is_shown_once_then_listed_and_revoked(ada):
    made = ada.post("/me/tokens", {"name": "<my bot>"}, expect=201)
    bot = Api(made.pop("token"))
    assert ada.get("/me/tokens") == {"results": [made], "next": None}
    assert bot.post("/games")["player"] == ada.id
    ada.delete(f"/me/tokens/{made['id']}", expect=204)
    bot.get("/me", expect="unauthenticated")
    ada.delete(f"/me/tokens/{made['id']}", expect="not_found")


def test_anothers_token_cannot_be_revoked(ada, bob):
    made = ada.post("/me/tokens", {"name": "bot"})
    bob.delete(f"/me/tokens/{made['id']}", expect="not_found")
    Api(made["token"]).get("/me")


@pytest.mark.parametrize("name", ["", "  ", None, 7, "x" * 101])
def test_a_named_token_needs_a_name(ada, name):
    ada.post("/me/tokens", {"name": name}, expect="invalid")


def test_a_named_token_cannot_manage_the_account(ada):
    made = ada.post("/me/tokens", {"name": "bot"})
    bot = Api(made["token"])
    body = {
        "password": PASSWORD,
        "old_password": PASSWORD,
        "new_password": "a new one",
        "email": "",
        "name": "x",
    }
    routes = [
        "PATCH /me",
        "DELETE /me",
        "GET /me/export",
        "POST /me/password",
        "GET /me/tokens",
        "POST /me/tokens",
    ]
    for route in [*routes, f"DELETE /me/tokens/{made['id']}"]:
        bot.call(*route.split(), body, expect="forbidden")


def test_named_tokens_are_limited_and_do_not_crowd_out_logins(ada):
    for number in range(LIMITS.tokens_per_account):
        tokens.issue(ada.user, f"bot {number}")
    ada.post("/me/tokens", {"name": "one more"}, expect="limit_reached")
    log_in("ada")
    ada.get("/me")


def test_at_the_limit_the_login_unused_for_longest_gives_way(clock, ada):
    bot, forgotten = named_token(ada), log_in("ada")
    clock.advance(7200)
    ada.get("/me")
    for _ in range(LIMITS.tokens_per_account - 1):
        log_in("ada")
    forgotten.get("/me", expect="unauthenticated")
    ada.get("/me")
    bot.get("/me")


def test_use_is_marked_once_an_hour(clock, ada, django_assert_num_queries):
    clock.advance(3600)
    with django_assert_num_queries(3):
        tokens.authenticate(ada.token)
        assert tokens.authenticate(ada.token).last_used_at == clock.now()


def test_many_are_checked_and_marked_together_each_with_its_own_outcome(
    clock, ada, bob, cyd, django_assert_num_queries
):
    User.objects.filter(id=bob.id).update(banned_until=FOR_GOOD)
    clock.advance(3600)
    with django_assert_num_queries(2):
        outcomes = tokens.authenticate_all([ada.token, "wrong", bob.token, "", cyd.token, ada.token])
    assert {secret: getattr(each, "code", None) or each.user.username for secret, each in outcomes.items()} == {
        ada.token: "ada",
        "wrong": "unauthenticated",
        bob.token: "banned",
        "": "unauthenticated",
        cyd.token: "cyd",
    }
    assert {token.user.username for token in Token.objects.filter(last_used_at=clock.now())} == {"ada", "cyd"}


def test_a_token_revoked_before_its_use_is_marked_is_refused_alone(clock, ada, bob, monkeypatch):
    def read_then_revoke(digests, read=queries.tokens_with_digests):
        found = list(read(digests))
        bob.user.tokens.all().delete()
        return found

    monkeypatch.setattr(queries, "tokens_with_digests", read_then_revoke)
    clock.advance(3600)
    outcomes = tokens.authenticate_all([ada.token, bob.token])
    assert (outcomes[ada.token].user, outcomes[bob.token].code) == (ada.user, "unauthenticated")


def test_a_token_revoked_mid_request_cannot_make_another(ada):
    caller = tokens.authenticate(ada.token)
    ada.post("/auth/logout")
    with pytest.raises(Refused, match="unauthenticated"):
        tokens.issue_named(caller, "a way back in")
