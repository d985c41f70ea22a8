"""Signing in through a real provider. Django's test client is the browser here, and httpx is the browser there."""

import json
import re
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest
import time_machine
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import User
from duel2048.common.clock import now
from duel2048.lifecycle.clearing import clear
from duel2048.oidc.models import Identity
from tests.oidc.provider import Provider
from tests.support.accounts import PASSWORD, log_in, named_token, new_guest, register, signed_in
from tests.support.players import Api

pytestmark = pytest.mark.django_db
HERE = "http://testserver"


@pytest.fixture(scope="module")
def provider(tmp_path_factory):
    with Provider(tmp_path_factory.mktemp("provider"), HERE) as running:
        yield running


@pytest.fixture(autouse=True)
def _set_up(provider, settings):
    for name, value in provider.settings.items():
        setattr(settings, name, value)


def way_back(browser, subject, query="", **form):
    """The address that the provider sends the browser back to."""
    url = browser.get(f"/auth/oidc{query}")["Location"]
    with httpx.Client(trust_env=False, verify=False) as there:
        while not url.startswith(HERE):
            reply = there.post(url, data={"subject": subject} | form) if "/interaction/" in url else there.get(url)
            url = str(reply.next_request.url)
    return url


def outcome_of(page):
    assert page["Cache-Control"] == "no-store"
    return json.loads(re.search(r'<script id="oidc"[^>]*>(.*?)</script>', page.text)[1]) | {"status": page.status_code}


def sign_in(subject, query="", **form):
    browser = Client()
    return outcome_of(browser.get(way_back(browser, subject, query, **form)))


def join(subject, username, caller=None, **form):
    body = {"proof": sign_in(subject, **form)["proof"], "username": username}
    return signed_in((caller or Api()).post("/auth/oidc/register", body, 201))


def confirmation(subject):
    return {"confirmation": sign_in(subject, "?confirm")["confirmation"]}


def assert_refused(outcome, status, words):
    assert (outcome.keys(), outcome["status"]) == ({"problem", "next", "status"}, status)
    assert words in outcome["problem"]


def test_the_request_has_pkce_a_state_and_a_nonce_of_its_own(client):
    first, second = (dict(parse_qsl(urlsplit(client.get("/auth/oidc")["Location"]).query)) for _ in range(2))
    assert (first["code_challenge_method"], first["scope"]) == ("S256", "openid")
    assert all(first[name] != second[name] for name in ("code_challenge", "state", "nonce"))


def test_a_first_sign_in_asks_for_a_name_and_the_next_does_not(nobody):
    register("bob")
    proof = sign_in("s-1")["proof"]
    assert not Identity.objects.exists()
    nobody.post("/auth/oidc/register", {"proof": proof, "username": "Bob"}, "username_taken")
    nobody.post("/auth/oidc/register", {"proof": proof, "username": "admin"}, "invalid")
    ada = signed_in(nobody.post("/auth/oidc/register", {"proof": proof, "username": "ada"}, 201))
    nobody.post("/auth/oidc/register", {"proof": proof, "username": "again"}, "invalid")
    again = signed_in(sign_in("s-1")["session"])
    assert (again.id, again.get("/me")["has_password"]) == (ada.id, False)
    log_in("ada", "!", expect="bad_credentials")


def test_a_guest_keeps_its_games():
    guest = new_guest()
    game = guest.post("/games")
    ada = join("s-1", "ada", guest)
    assert (ada.id, ada.user.guest) == (guest.id, False)
    assert [each["id"] for each in ada.get("/games")["results"]] == [game["id"]]


def test_an_account_goes_by_issuer_and_subject_and_never_by_email(settings):
    settings.OIDC_DOMAINS = ["example.org"]
    register("bob", email="ada@example.org")
    ada = join("s-1", "ada", email="ada@example.org")
    assert ada.get("/me")["email"] is None
    assert "proof" in sign_in("s-2", email="ada@example.org")
    assert sign_in("s-1", email="Renamed@Example.ORG")["session"]["user"]["id"] == ada.id
    Identity.objects.update(issuer="https://login.example.org")
    assert "proof" in sign_in("s-1", email="ada@example.org")


@pytest.mark.parametrize(
    "form",
    [
        {"email": "ada@example.com"},
        {"email": "ada@pupils.example.org"},
        {"email": "ada@example.org.example.com"},
        {"email": "ada@example.org@example.com"},
        {"email": "example.org"},
        {"email": "ada@example.org", "unverified": "1"},
        {},
    ],
)
def test_another_domain_is_refused_even_to_a_member(settings, caplog, form):
    join("s-1", "ada")
    settings.OIDC_DOMAINS = ["example.org"]
    assert_refused(sign_in("s-1", **form), 403, "a verified address at example.org")
    assert "refused by DUEL2048_OIDC_DOMAINS" in caplog.text
    assert "ada" not in caplog.text.partition("refused by")[2]


@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        ("wrong-audience", "'aud'"),
        ("wrong-issuer", "'iss'"),
        ("wrong-nonce", "'nonce'"),
        ("expired", "expired"),
        ("unsigned", "algorithm"),
        ("wrong-key", "bad_signature"),
        ("no-subject", "sub"),
        ("garbled", "decode_error"),
        ("no-token", "no ID token"),
    ],
)
def test_a_faulty_id_token_is_refused_and_the_log_says_why(caplog, fault, logged):
    assert_refused(sign_in(fault), 400, "answer was refused")
    assert logged in caplog.text


def test_a_token_that_is_signed_anew_with_no_fault_is_taken():
    assert "proof" in sign_in("no-fault")


def test_a_code_works_once_even_with_the_cookie_kept(client, caplog):
    back = way_back(client, "s-1")
    cookie = client.cookies["duel2048_oidc"].value
    assert "proof" in outcome_of(client.get(back))
    assert_refused(outcome_of(client.get(back)), 400, "Start again")
    client.cookies["duel2048_oidc"] = cookie
    assert_refused(outcome_of(client.get(back)), 400, "answer was refused")
    assert "invalid_grant" in caplog.text


def test_a_code_is_of_no_use_in_another_browser(client, caplog):
    back = way_back(Client(), "s-1")
    assert_refused(outcome_of(client.get(back)), 400, "another browser")
    own_state = re.search("state=[^&]+", client.get("/auth/oidc")["Location"])[0]
    assert_refused(outcome_of(client.get(back)), 400, "another browser")
    assert_refused(outcome_of(client.get(re.sub("state=[^&]+", own_state, back))), 400, "answer was refused")
    assert "invalid_grant" in caplog.text


def test_saying_no_at_the_provider():
    assert_refused(sign_in(""), 403, "cancelled")


def test_a_wrong_secret_is_named_in_the_log(settings, caplog):
    settings.OIDC_CLIENT_SECRET = "barley"
    assert_refused(sign_in("s-1"), 400, "tell the host")
    assert "invalid_client" in caplog.text
    assert "barley" not in caplog.text


def test_a_provider_that_is_down_stops_nothing_else(client, settings, tmp_path):
    with Provider(tmp_path, HERE) as brief:
        settings.OIDC_ISSUER = brief.settings["OIDC_ISSUER"]
        ada, back = join("s-1", "ada"), way_back(client, "s-1")
    assert_refused(outcome_of(client.get(back)), 503, "can't be reached")
    settings.OIDC_CLIENT_SECRET = "so that nothing is known of the provider yet"
    assert_refused(outcome_of(client.get("/auth/oidc")), 503, "can't be reached")
    assert ada.get("/me")["username"] == "ada"
    assert log_in(register("bob").user.username)


def test_with_no_provider_the_page_says_so(client, settings):
    settings.OIDC_ISSUER = ""
    assert_refused(outcome_of(client.get("/auth/oidc")), 404, "no sign-in service")


@pytest.mark.parametrize("elsewhere", ["https://example.com/", "//example.com", "/%5Cexample.com", "/a%0D%0Ab", "a"])
def test_it_ends_on_this_server(elsewhere):
    assert sign_in("s-1", f"?next={elsewhere}")["next"] == "/"


def test_it_ends_where_it_began_and_needs_no_join_code(settings):
    settings.PRIVATE = True
    assert sign_in("s-1", "?next=/i/abc")["next"] == "/i/abc"
    assert join("s-1", "ada").get("/leaderboards/score")["results"] == []


def test_a_proof_is_good_for_its_own_purpose_and_not_for_long(nobody):
    proof = sign_in("s-1")["proof"]
    for wrong in (proof[:-1], confirmation("s-1")["confirmation"]):
        nobody.post("/auth/oidc/register", {"proof": wrong, "username": "ada"}, "invalid")
    with time_machine.travel(now() + timedelta(minutes=16)):
        nobody.post("/auth/oidc/register", {"proof": proof, "username": "ada"}, "invalid")
    join("s-1", "ada").delete("/me", {"confirmation": proof}, "invalid")


def test_deletion_is_confirmed_by_signing_in_afresh_as_the_owner(client, settings):
    assert {"prompt=login", "max_age=0"} <= set(client.get("/auth/oidc?confirm")["Location"].split("&"))
    assert_refused(sign_in("signed-in-long-ago", "?confirm"), 403, "did not ask you")
    ada, _ = join("s-1", "ada"), join("s-2", "bob")
    identity = ada.get("/me/export")["identity"]
    assert (identity["issuer"], identity["subject"]) == (settings.OIDC_ISSUER, "s-1")
    own = confirmation("s-1")
    for body in ({}, {"password": PASSWORD}, confirmation("s-2")):
        assert list(ada.delete("/me", body, "invalid")["errors"]) == ["confirmation"]
    with time_machine.travel(now() + timedelta(minutes=6)):
        ada.delete("/me", own, "invalid")
    named_token(ada).delete("/me", own, "forbidden")
    ada.delete("/me", own, 204)
    assert [each.subject for each in Identity.objects.all()] == ["s-2"]
    assert join("s-1", "ada").id != ada.id


def test_it_has_no_password_to_change():
    body = {"old_password": "!", "new_password": PASSWORD}
    assert "no password" in join("s-1", "ada").post("/me/password", body, "forbidden")["detail"]


def test_deleting_a_banned_account_is_no_way_out_of_the_ban():
    banned = User.objects.filter(id=join("s-1", "ada").id)
    banned.update(banned_until=now() + timedelta(days=1))
    ada = signed_in(sign_in("s-1")["session"])
    ada.get("/me", "banned")
    ada.delete("/me", confirmation("s-1"), 204)
    clear()
    assert_refused(sign_in("s-1"), 403, "banned")
    banned.update(banned_until=now())
    assert "proof" in sign_in("s-1")
    clear()
    assert not Identity.objects.exists()


def test_a_moderator_enters_the_admin_and_nobody_else_does(client):
    ada, query = join("s-1", "ada").user, "?next=%2Fadmin%2F"
    assert f'href="/auth/oidc{query}"' in client.get("/admin/", follow=True).text
    for subject in ("s-1", "s-2"):
        assert_refused(sign_in(subject, query), 403, "not a moderator")
    User.objects.filter(id=ada.id).update(is_staff=True)
    ada.groups.add(Group.objects.get())
    assert client.get(way_back(client, "s-1", query))["Location"] == "/admin/"
    assert client.get("/admin/moderation/player/").status_code == 200
    with time_machine.travel(now() + timedelta(days=8)):
        assert client.get("/admin/moderation/player/").status_code == 302
    User.objects.filter(id=ada.id).update(banned_until=now() + timedelta(days=1))
    assert_refused(sign_in("s-1", query), 403, "not a moderator")
