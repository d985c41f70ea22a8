"""`Client.sign_in`, with the browser's part played by hand. tests/oauth/test_browser.py has a real one."""

import asyncio

import httpx
import pytest

from duel2048.client import Client, errors
from tests.support.oauth import query_of


@pytest.fixture
async def begin(embedded, closing):
    """Starts a sign-in. Gives the client, the sign-in under way, and the query that the browser is sent to."""

    async def begin(**options):
        client, shown = await closing(Client(embedded.url)), asyncio.Queue()
        signing_in = asyncio.create_task(client.sign_in("My app", show=shown.put_nowait, **options))
        return client, signing_in, query_of(await asyncio.wait_for(shown.get(), 20))

    return begin


@pytest.fixture
async def http(closing):
    return await closing(httpx.AsyncClient(trust_env=False, timeout=20))


async def agree(http, player, asked):
    headers = {"Authorization": f"Bearer {player.token}"}
    return (await http.post(f"{player.url}/api/v1/oauth/grants", json=asked, headers=headers)).json()["redirect"]


async def test_it_gets_a_token_with_its_scopes_whatever_else_knocks(embedded, guest, begin, http):
    ada = await guest(embedded.url)
    app, signing_in, asked = await begin(scopes=["read"])
    _, idle = await asyncio.open_connection("127.0.0.1", httpx.URL(asked["redirect_uri"]).port)
    for stray in ("favicon.ico", "?code=planted&state=guessed", "?state=%FF"):
        assert (await http.get(asked["redirect_uri"] + stray)).status_code == 404
    assert "close this tab" in (await http.get(await agree(http, ada, asked))).text
    assert (await signing_in).id == (await ada.me()).id
    idle.close()

    with pytest.raises(errors.Forbidden) as refused:
        await app.create_game()
    assert refused.value.scope == "play"
    token = await anext(ada.tokens())
    assert (token.name, token.scopes, f"{token.origin}/") == ("My app", ("read",), asked["redirect_uri"])
    with pytest.raises(httpx.ConnectError):
        await http.get(asked["redirect_uri"])


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ({"error": "access_denied", "error_description": "The player said no."}, "said no"),
        ({"code": "another server's", "iss": "https://other.example"}, "did not come from"),
    ],
)
async def test_a_no_or_a_mix_up_gives_no_token(embedded, begin, http, answer, said):
    app, signing_in, asked = await begin()
    await http.get(asked["redirect_uri"], params={"state": asked["state"], "iss": embedded.url} | answer)
    with pytest.raises(errors.SignInFailed, match=said):
        await signing_in
    assert app.token is None


async def test_it_gives_up_when_nobody_answers(begin):
    with pytest.raises(errors.SignInFailed, match="Nobody answered"):
        await (await begin(seconds=0))[1]


async def test_a_named_token_takes_scopes(embedded, guest):
    ada = await guest(embedded.url)
    assert (await ada.create_token("bot", scopes=["social"])).scopes == ("social",)
    assert (await ada.create_token("bot")).scopes == ("play",)
