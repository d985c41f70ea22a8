"""An app's request, on the consent page and in the grant. Section numbers are those of RFC 9700."""

import json
import re
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import Grant
from tests.support.accounts import named_token, new_guest
from tests.support.fuzzing import cases, texts
from tests.support.oauth import ASKING, CHALLENGE, changed, let_in, query_of

METADATA = "/.well-known/oauth-authorization-server"
ORIGINS = {
    "https://stats.example/back?lang=en": "https://stats.example",
    "HTTPS://Stats.Example:443": "https://stats.example",
    "https://xn--bcher-kva.example:8443/": "https://xn--bcher-kva.example:8443",
    "http://127.0.0.1:49152/back": "http://127.0.0.1:49152",
    "http://[::1]:49152/back": "http://[::1]:49152",
    "http://localhost/": "http://localhost",
    "com.example.app:/back": "com.example.app:",
    "com.example.app://bank.example/back": "com.example.app:",
}
NOWHERE = [
    *("http://stats.example/", "http://127.0.0.1.stats.example/", "http://localhost.stats.example/"),  # 2.6
    *("https://stats.example/#", "https://stats.example/#a", "com.example.app:/#a"),  # 4.1.3
    *("https://a@stats.example/", "https://@stats.example/", "http://127.0.0.1:80@stats.example/", "a.b://c@d/"),
    *("javascript:alert(1)//.", "data:text/html,a.b", "file:///a.b", "app:/back", "//stats.example", "/back", ""),
    # Python and a browser would read these differently.
    *("https://good.example\\.stats.example/", "https:stats.example", "https:///stats.example", "https://a%2Eb/"),
    *(" https://stats.example", "https://stats.\texample", "https://stats.example/\n", "https://bücher.example/"),
    *("https://*.example/", "https://stats.example:99999/", "https://[::1/", "https://stats.example/%zz"),
    *("https://stats.example/?code=planted", "https://stats.example/?iss=", "https://stats.example/" + "a" * 2000),
    "https://stats.example/?a=1;code=planted",
]
UNTOLD = [
    *({"redirect_uri": uri} for uri in [*NOWHERE, None]),
    *({"client_id": name} for name in (None, "", "  ", "a" * 101, "two\nlines", "two\u2028lines")),
    *({"client_id": f"Duel {mark}stats"} for mark in "\u061c\u200e\u200f\u202a\u202e\u2066\u2069"),
    {"state": "a" * 2001},
]
TOLD = [
    ({"response_type": "token"}, "unsupported_response_type"),  # 2.1.2
    ({"response_type": "code token"}, "unsupported_response_type"),
    ({"response_type": "none"}, "unsupported_response_type"),
    ({"response_type": None}, "invalid_request"),
    ({"code_challenge": None, "code_challenge_method": None}, "invalid_request"),  # 2.1.1, 4.8.2
    ({"code_challenge": None}, "invalid_request"),
    ({"code_challenge_method": "plain"}, "invalid_request"),
    ({"code_challenge_method": None}, "invalid_request"),
    ({"code_challenge": CHALLENGE + "="}, "invalid_request"),
    ({"code_challenge": "é" * 43}, "invalid_request"),
    ({"scope": "play owner"}, "invalid_scope"),  # 2.3
]


def open_page(client, **changes):
    page = client.get(f"/oauth/authorize?{urlencode(changed(ASKING, changes), doseq=True, errors='surrogatepass')}")
    assert "Location" not in page  # 4.11.2: not even for an error
    return page.status_code, json.loads(re.search(r'id="consent"[^>]*>(.*?)</script>', page.text)[1])


@pytest.mark.parametrize("uri", ORIGINS)
def test_the_page_shows_the_origin_that_the_code_goes_to(client, ada, uri):
    status, verdict = open_page(client, redirect_uri=uri)
    assert (status, verdict["origin"], verdict["scopes"]) == (200, ORIGINS[uri], ["play"])
    redirect = ada.post("/oauth/grants", verdict["fields"], expect=200)["redirect"]
    assert redirect.lower().startswith(uri.lower())
    assert query_of(redirect).keys() - {"lang"} == {"code", "state", "iss"}


@pytest.mark.parametrize(
    ("uri", "joint"),
    [
        ("org.example.app://", "?"),
        ("org.example.app:///back", "?"),
        ("HTTPS://Stats.Example/back", "?"),
        ("https://stats.example/?a=1;b=2", "&"),
        ("https://stats.example/?q=caf%E9&flag&r=a%20b", "&"),
        ("https://stats.example/?", ""),
    ],
)
def test_the_redirect_uri_is_kept_to_the_letter(client, ada, uri, joint):
    assert ada.post("/oauth/grants", ASKING | {"redirect_uri": uri})["redirect"].startswith(f"{uri}{joint}code=")
    assert open_page(client, redirect_uri=uri)[1]["back"].startswith(f"{uri}{joint}error=access_denied")
    let_in(ada, redirect_uri=uri).get("/me")


def test_a_name_may_be_in_a_script_that_runs_from_the_right(ada):
    let_in(ada, client_id="بازی\u200cگر").get("/me")


def test_a_faulty_name_or_address_is_never_redirected_to(client, ada):
    for changes in UNTOLD:
        status, verdict = open_page(client, **changes)
        assert (status, list(verdict)) == (400, ["problem"]), changes
        assert next(iter(changes)) in verdict["problem"]
        assert ada.post("/oauth/grants", changed(ASKING, changes), expect="invalid")["error"] == "invalid_request"
    assert not Grant.objects.exists()


@pytest.mark.parametrize(("changes", "error"), TOLD)
def test_another_fault_is_refused_and_the_player_may_tell_the_app(client, ada, changes, error):
    status, verdict = open_page(client, **changes)
    told = query_of(verdict["back"])
    assert (status, told["error"], told["state"], "fields" in verdict) == (400, error, ASKING["state"], False)
    assert ada.post("/oauth/grants", changed(ASKING, changes), expect="invalid")["error"] == error
    assert not Grant.objects.exists()


@pytest.mark.parametrize("name", ASKING)
def test_a_field_given_twice_is_refused(client, name):
    assert open_page(client, **{name: [ASKING[name]] * 2}) == (400, {"problem": f"{name} is given more than once."})


def test_fields_that_only_oauthlib_knows_are_ignored(client, ada):
    extra = {"scopes": "social", "response_mode": "fragment", "user": "bob", "prompt": "none"}
    assert open_page(client, **extra) == open_page(client)
    assert "#" not in ada.post("/oauth/grants", ASKING | extra)["redirect"]
    assert Grant.objects.get().scopes == "play"


def test_any_query_gets_a_verdict(client):
    @cases(60)
    @given(st.sampled_from([*ASKING, "scope"]), st.sampled_from(["", "https://", "a.b:", "a.b://", "http://["]), texts)
    def ask(name, start, text):
        assert open_page(client, **{name: start + text})[0] in (200, 400)

    ask()


def test_every_answer_names_this_server_against_a_mix_up(client, ada):  # 4.4.2.1
    issuer = client.get(METADATA).json()["issuer"]
    yes, no = query_of(ada.post("/oauth/grants", ASKING)["redirect"]), query_of(open_page(client)[1]["back"])
    assert (yes["iss"], yes["state"]) == (no["iss"], no["state"]) == (issuer, ASKING["state"])
    assert (no["error"], "code" in no) == ("access_denied", False)


def test_the_issuer_is_the_public_url_if_one_is_set(client, settings):
    assert client.get(METADATA, headers={"Host": "localhost:8123"}).json()["issuer"] == "http://localhost:8123"
    settings.PUBLIC_URL, settings.PUBLIC_URL_IS_SET = "https://duel.example:443", True
    metadata = client.get(METADATA, headers={"Host": "localhost:8123"}).json()
    assert metadata["token_endpoint"] == "https://duel.example/api/v1/oauth/token"
    assert metadata["code_challenge_methods_supported"] == ["S256"]  # 2.1.1


def test_the_page_cannot_be_framed_read_from_elsewhere_or_named_as_a_referrer(client):  # 4.16, 2.6, 4.2.4
    elsewhere = {"Origin": "https://stats.example"}
    page = client.get("/oauth/authorize", ASKING, headers=elsewhere)
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
    wanted = {"X-Frame-Options": "DENY", "Referrer-Policy": "no-referrer", "Cache-Control": "no-store"}
    assert {name: page[name] for name in wanted} == wanted
    assert "Access-Control-Allow-Origin" not in page
    assert client.post("/oauth/authorize", ASKING).status_code == 405  # 4.12: no form is ever redirected
    for path in (METADATA, "/api/v1/oauth/token", "/api/v1/oauth/revoke"):
        assert client.options(path, headers=elsewhere)["Access-Control-Allow-Origin"] == "*"


def test_a_name_stays_text(client):
    name = "</script><script>alert(1)</script>"
    assert open_page(client, client_id=name)[1]["name"] == name


def test_only_a_token_from_signing_in_can_consent(ada, nobody):
    new_guest().post("/oauth/grants", ASKING, expect=200)
    assert nobody.post("/oauth/grants", ASKING, expect="unauthenticated")["error"] == "invalid_token"
    for other in (named_token(ada), let_in(ada, scope="read play social organise")):
        assert other.post("/oauth/grants", ASKING, expect="forbidden")["error"] == "access_denied"
