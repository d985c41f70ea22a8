"""A code, the token that it gives, and that token's end. Section numbers are those of RFC 9700."""

import base64
import hashlib
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts import tokens
from accounts.models import Grant, Token, User
from duel2048.api.resource import FORM
from duel2048.common.limits import LIMITS
from duel2048.lifecycle import clearing
from tests.support.accounts import PASSWORD, new_guest, register
from tests.support.fuzzing import cases
from tests.support.oauth import ASKING, CHALLENGE, VERIFIER, form_for, let_in, new_code, post_form, trade
from tests.support.players import Api


@pytest.mark.parametrize(("asked", "given"), [(None, "play"), ("read", "read"), ("social  play", "play social")])
def test_a_code_gives_a_token_with_the_scopes_agreed_to(ada, asked, given):
    reply = post_form("/oauth/token", form_for(new_code(ada, scope=asked), scope="organise", scopes="organise"))
    granted = reply.json()
    app = Api(granted.pop("access_token"))
    assert (granted, reply["Cache-Control"]) == ({"token_type": "Bearer", "scope": given}, "no-store")
    assert (app.get("/me")["id"], "email" in app.get("/me")) == (ada.id, False)
    (listed,) = ada.get("/me/tokens")["results"]
    assert (listed["name"], listed["origin"], listed["scopes"]) == (
        "Duel Stats",
        "https://stats.example",
        given.split(),
    )
    assert listed in ada.get("/me/export")["tokens"]


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"code_verifier": "a" * 43}, "invalid_grant"),  # 4.5.3.1
        ({"code_verifier": CHALLENGE}, "invalid_grant"),
        ({"code_verifier": None}, "invalid_request"),  # 4.8.2
        ({"code_verifier": ""}, "invalid_request"),
        ({"client_id": "duel stats"}, "invalid_grant"),  # 4.5.2
        ({"client_id": None}, "invalid_request"),
        ({"redirect_uri": "https://stats.example/back/"}, "invalid_grant"),  # 2.1
        ({"redirect_uri": "https://stats.example/back?a"}, "invalid_grant"),
        ({"redirect_uri": "https://STATS.example/back"}, "invalid_grant"),
        ({"redirect_uri": None}, "invalid_request"),
        ({"code": "made up"}, "invalid_grant"),
        ({"code": None}, "invalid_request"),
        ({"code_verifier": [VERIFIER] * 2}, "invalid_request"),
        ({"grant_type": "password", "username": "ada", "password": PASSWORD}, "unsupported_grant_type"),  # 2.4
        ({"grant_type": "client_credentials"}, "unsupported_grant_type"),
        ({"grant_type": "refresh_token"}, "unsupported_grant_type"),  # 4.14
        ({"grant_type": "openid"}, "unsupported_grant_type"),
        ({"grant_type": None}, "invalid_request"),
    ],
)
def test_a_wrong_try_is_refused_in_oauths_shape_and_changes_nothing(ada, changes, error):
    code = new_code(ada)
    reply = post_form("/oauth/token", form_for(code, **changes))
    assert (reply.status_code, reply["Content-Type"], reply.json()["error"]) == (400, "application/json", error)
    assert reply.json()["error_description"]
    assert ada.get("/me/tokens")["results"] == []
    assert "access_token" in trade(code)


def test_an_apps_name_is_never_taken_for_a_players(ada, bob):  # 4.15
    assert {let_in(ada, client_id=name).get("/me")["id"] for name in (bob.id, "bob")} == {ada.id}


def test_a_short_verifier_is_refused_even_if_it_fits(ada):
    challenge = base64.urlsafe_b64encode(hashlib.sha256(b"short").digest()).decode().rstrip("=")
    assert "43 to 128" in trade(new_code(ada, code_challenge=challenge), code_verifier="short")["error_description"]


def test_secrets_are_not_taken_from_an_address(ada, nobody):  # 4.3.2
    form = form_for(new_code(ada))
    assert post_form(f"/oauth/token?code={form.pop('code')}", form).json()["error"] == "invalid_request"
    nobody.get(f"/me?access_token={let_in(ada).token}", expect="unauthenticated")


def test_json_is_refused_with_the_cause(ada, nobody):
    assert FORM in nobody.post("/oauth/token", form_for(new_code(ada)), expect=400)["error_description"]


@pytest.mark.parametrize("sent", [b"Caf%C3%A9%3A+C%2B%2B", "Café: C++".encode(), "Café: C++".encode("latin-1")])
def test_the_client_may_be_named_by_basic_authentication(ada, sent):
    def basic(name):
        return {"Authorization": f"Basic {base64.b64encode(name + b':').decode()}"}

    form = form_for(new_code(ada, client_id="Café: C++"), client_id=None)
    assert post_form("/oauth/token", form, basic(b"Another")).json()["error"] == "invalid_grant"
    token = {"token": post_form("/oauth/token", form, basic(sent)).json()["access_token"]}
    assert post_form("/oauth/revoke", token, basic(b"Another")).json()["error"] == "invalid_grant"
    assert post_form("/oauth/revoke", token, basic(sent)).status_code == 200


@pytest.mark.parametrize("path", ["/oauth/token", "/oauth/revoke"])
def test_any_form_is_answered(ada, nobody, path):
    sound = httpx.QueryParams(form_for(new_code(ada), token=let_in(ada).token))

    @cases(40)
    @given(st.sampled_from(sorted(sound)), st.binary(max_size=8) | st.just(b"&a" * 2000), st.sampled_from(["", "é"]))
    def send(name, value, basic):
        body, headers = f"{sound.remove(name)}&{name}=".encode() + value, {"Authorization": f"Basic {basic}"}
        assert nobody.request("POST", path, body, FORM, headers).status_code in (200, 400)

    send()


def test_a_code_lasts_60_seconds_and_is_then_cleared(clock, ada):
    first, second = new_code(ada), new_code(ada)
    clock.advance(59.9)
    app = Api(trade(first)["access_token"])
    clock.advance(0.1)
    assert trade(second)["error"] == "invalid_grant"
    clock.advance(365 * 86_400)
    fresh = new_code(ada)
    clearing.clear()
    assert [bytes(grant.digest) for grant in Grant.objects.all()] == [tokens.digest_of(fresh)]
    app.get("/me")


def test_a_second_use_revokes_the_token_from_the_first_however_late(clock, ada):  # 4.2.4
    other, code = let_in(ada), new_code(ada)
    app = Api(trade(code)["access_token"])
    clock.advance(86_400)
    clearing.clear()
    assert trade(code)["error"] == "invalid_grant"
    app.get("/me", expect="unauthenticated")
    other.get("/me")


def test_neither_code_nor_token_is_stored(ada):  # 4.9.3
    code, app = new_code(ada), let_in(ada)
    stored = str([*Grant.objects.values(), *Token.objects.values()])
    assert (code in stored, app.token in stored) == (False, False)


@pytest.mark.parametrize("ending", ["log out", "new password", "deletion", "ban"])
def test_a_code_does_not_outlive_the_players_access(db, clock, ending):
    ada = register("ada")
    code = new_code(ada)
    match ending:
        case "log out":
            ada.post("/auth/logout")
        case "new password":
            ada.post("/me/password", {"old_password": PASSWORD, "new_password": "corner strategy"})
        case "deletion":
            ada.delete("/me", {"password": PASSWORD})
            assert not Grant.objects.exists()
        case "ban":
            User.objects.filter(id=ada.id).update(banned_until=clock.now() + timedelta(days=1))
    assert trade(code)["error"] == "invalid_grant"


def test_a_guests_app_follows_it_when_it_registers_but_not_into_another_account(db):
    kept, adopted = new_guest(), new_guest()
    staying, leaving, code = let_in(kept), let_in(adopted), new_code(adopted)
    staying.post("/auth/register", {"username": "thief", "password": PASSWORD}, expect="forbidden")
    ada = register("ada", kept)
    assert staying.get("/me")["username"] == "ada"
    ada.post("/me/adopt", {"guest_token": leaving.token}, expect="invalid")
    ada.post("/me/adopt", {"guest_token": adopted.token})
    leaving.get("/me", expect="unauthenticated")
    assert trade(code)["error"] == "invalid_grant"


def test_at_the_limit_only_the_same_apps_older_token_gives_way(ada):
    older, early = let_in(ada), new_code(ada, client_id="Another")
    for number in range(LIMITS.tokens_per_account - 1):
        tokens.issue(ada.user, f"bot {number}")
    ada.post("/oauth/grants", ASKING | {"redirect_uri": "https://other.example"}, expect="limit_reached")
    assert "revoke one first" in trade(early, client_id="Another")["error_description"]
    let_in(ada).get("/me")
    older.get("/me", expect="unauthenticated")
    assert tokens.named(ada.user).count() == LIMITS.tokens_per_account


def test_an_app_gives_its_token_back(ada):
    app = let_in(ada)
    assert post_form("/oauth/revoke", {}).json()["error"] == "invalid_request"
    assert post_form("/oauth/revoke", {"token": app.token, "client_id": "Another"}).json()["error"] == "invalid_grant"
    app.get("/me")
    for _ in range(2):
        assert post_form("/oauth/revoke", {"token": app.token, "token_type_hint": "refresh_token"}).status_code == 200
    app.get("/me", expect="unauthenticated")


def post_live(url, path, form):
    return httpx.post(f"{url}/api/v1{path}", data=form, trust_env=False, timeout=20)


def test_a_code_used_at_once_on_two_servers_gives_one_token_which_is_revoked(cluster, live_player):
    ada = live_player(cluster.url)
    form = form_for(new_code(ada))
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda url: post_live(url, "/oauth/token", form).status_code, [*cluster.urls] * 3)
    assert sorted(replies) == [200, *[400] * 5]
    assert ada.get("/me/tokens")["results"] == []


@pytest.mark.parametrize("way", ["the player", "the app", "a second use"])
def test_revoking_closes_the_apps_sockets_alone(cluster, live_player, way):
    ada = live_player(cluster.url)
    form = form_for(new_code(ada, scope="read"))
    app = live_player(cluster.urls[-1], post_live(cluster.url, "/oauth/token", form).json()["access_token"])
    hers, its, game = ada.socket(), app.socket(), ada.post("/games")
    refused = its.ask("input", game=game["id"], seq=1, actions=["left"])
    assert (refused["code"], refused["scope"]) == ("forbidden", "play")
    match way:
        case "the player":
            ada.delete(f"/me/tokens/{ada.get('/me/tokens')['results'][0]['id']}")
        case "the app":
            post_live(cluster.url, "/oauth/revoke", {"token": app.token})
        case "a second use":
            post_live(cluster.url, "/oauth/token", form)
    assert its.close_code() == 4401
    assert hers.ask("ping")["type"] == "pong"
