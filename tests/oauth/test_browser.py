"""The consent page in Chromium, for stock OAuth libraries that know only the metadata's address."""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

import httpx
import pytest
from authlib.integrations.base_client import OAuthError
from authlib.integrations.requests_client import OAuth2Session
from authlib.oauth2.rfc8414 import AuthorizationServerMetadata
from playwright.sync_api import expect

from tests.description.node import node_with
from tests.support.oauth import ASKING, VERIFIER, query_of
from tests.web.accounts import PASSWORD, Account, new_name
from tests.web.conftest import visitor  # noqa: F401
from tests.web.visitor import PHONE
from tools.stack.programs import ROOT

METADATA = "/.well-known/oauth-authorization-server"
BACK = "https://stats.example/back"
OUR_CLIENT = """
import asyncio, sys
from duel2048.client import Client

async def main():
    async with Client(sys.argv[1]) as client:
        print((await client.sign_in("My app", show=lambda url: print(url, flush=True))).id)

asyncio.run(main())
"""


@pytest.fixture
def player(request):
    """Makes visitors in whose browser the app's site is a stand-in, so that nothing leaves the machine."""

    def make(**options):
        made = request.getfixturevalue("visitor")(**options)
        made.page.route("https://stats.example/**", lambda route: route.fulfill(body="The app."))
        return made

    return make


def answer(someone, choice, url=None, back=BACK):
    if url:
        someone.page.goto(url)
    someone.button(choice).click()
    someone.page.wait_for_url(lambda url: url.startswith(back))
    return someone.page.url


def page_for(**changes):
    return f"/oauth/authorize?{urlencode(ASKING | changes)}"


def running(*command, cwd=ROOT):
    return subprocess.Popen(command, cwd=cwd, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_authlib_signs_a_player_in(player, embedded):
    me = Account.registered(embedded.url, new_name("ada"))
    metadata = AuthorizationServerMetadata(httpx.get(embedded.url + METADATA, trust_env=False).json())
    metadata.validate()
    app = OAuth2Session("Stock Python", scope="read social", redirect_uri=BACK, code_challenge_method="S256")
    with closing(app):
        url, state = app.create_authorization_url(metadata["authorization_endpoint"], code_verifier=VERIFIER)
        back = {"authorization_response": answer(player(account=me), "Allow", url), "code_verifier": VERIFIER}
        assert app.fetch_token(metadata["token_endpoint"], state=state, **back)["scope"] == "read social"
        assert app.get(f"{metadata['issuer']}/api/v1/me").json()["username"] == me.name
        app.revoke_token(metadata["revocation_endpoint"]).raise_for_status()
        assert app.get(f"{metadata['issuer']}/api/v1/me").status_code == 401
        with pytest.raises(OAuthError, match="invalid_grant"):
            app.fetch_token(metadata["token_endpoint"], state=state, **back)


def test_openid_client_signs_in_someone_new_as_a_guest(player, embedded):
    folder, newcomer = ROOT / "tools" / "description", player()
    with running(
        node_with(folder), Path(__file__).with_name("stock_client.js"), embedded.url + METADATA, cwd=folder
    ) as app:
        back = answer(newcomer, "Allow", app.stdout.readline())
        told = json.loads(app.communicate(back + "\n", timeout=60)[0])
    guest = newcomer.open("/help").account.get("/me")
    assert guest["guest"]
    assert told == {"id": guest["id"], "scope": "play", "revoked": 401, "again": "invalid_grant"}


def test_our_python_client_is_let_in_after_a_login_then_listed_and_revoked(player, embedded):
    me, ada = Account.registered(embedded.url, new_name("ada")), player()
    with running(sys.executable, "-c", OUR_CLIENT, embedded.url) as app:
        try:
            ada.page.goto(url := app.stdout.readline())
            origin = query_of(url)["redirect_uri"].rstrip("/")
            ada.page.locator("main").get_by_role("link", name="Log in").click()
            ada.page.reload()  # so that the server's verdict is no longer in the page
            ada.fill(username=me.name, password=PASSWORD)
            ada.button("Log in").click()
            ada.sees("A program on this device")
            ada.sees(me.name)
            answer(ada, "Allow", back=origin)
            assert app.communicate(timeout=60)[0].strip() == me.get("/me")["id"]
        finally:
            app.kill()
    ada.open("/account").sees("“My app” · Can: read, play")
    assert ada.axe_findings() == []
    ada.button(f"Revoke {origin}").click()
    ada.button("Revoke").click()
    ada.sees("You have let no app in.")
    assert me.get("/me/tokens")["results"] == []


def test_the_page_leads_with_the_origin_and_waits_for_a_click(player):
    name = "<b>duel2048</b> \u05d0" + "W" * 80
    ada = player(**PHONE).open(page_for(client_id=name, scope="organise"))
    expect(ada.page.get_by_role("heading", level=1)).to_have_text("https://stats.example")
    expect(ada.page.locator("bdi")).to_have_text(name)
    expect(ada.page.locator(".powers li")).to_contain_text(["See your profile", "Create and manage arenas"])
    assert (ada.page_size()["width"], ada.axe_findings()) == (PHONE["viewport"]["width"], [])
    ada.sees("Either answer takes you to https://stats.example")
    ada.page.keyboard.press("Enter")  # as one might be tricked into holding it down
    told = query_of(answer(ada, "Deny"))
    assert (told["error"], told["state"]) == ("access_denied", ASKING["state"])
    assert ada.open("/help").page.evaluate("localStorage['duel2048.session'] ?? null") is None


def test_a_faulty_request_is_explained_and_goes_nowhere_by_itself(player):
    ada = player().open(page_for(redirect_uri="http://stats.example/"))
    ada.sees("redirect_uri must be https")
    expect(ada.page.locator("main").get_by_role("button")).to_have_count(0)
    ada.open(page_for(scope="everything")).sees("scope is any of")
    assert query_of(answer(ada, "Tell the app"))["error"] == "invalid_scope"


def test_a_named_tokens_scopes_are_chosen(player, embedded):
    me = Account.registered(embedded.url, new_name("ada"))
    ada = player(account=me).open("/account")
    ada.button("New token").click()
    ada.fill(name="my bot")
    ada.page.get_by_label("Play, invite").uncheck()
    ada.page.get_by_label("whom you follow").check()
    assert ada.axe_findings() == []
    ada.button("Make a token").click()
    ada.button("Done").click()
    ada.sees("Can: read, social")
    assert [token["scopes"] for token in me.get("/me/tokens")["results"]] == [["social"]]
