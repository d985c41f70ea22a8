"""Links lead to the public URL or, with none set, to the name by which each reader reached the server."""

import json
import secrets
from contextlib import closing
from io import BytesIO
from socket import create_connection

import httpx
import pytest
import segno
from websockets.sync.client import connect

from tests.support.accounts import PASSWORD

HOST = {"Host": "club.example:8000"}


@pytest.mark.parametrize(("public", "origin"), [(False, "http://club.example:8000"), (True, "https://duel.example")])
def test_every_link_in_a_reply(ada, client, settings, public, origin):
    settings.PUBLIC_URL, settings.PUBLIC_URL_IS_SET = "https://duel.example", public
    name = '"url":"/x'
    invite = ada.request("POST", "/invites", headers=HOST).json()
    arena = ada.request("POST", "/arenas", {"name": name, "minutes": 5}, headers=HOST).json()
    links = [f"{origin}/i/{invite['code']}", f"{origin}/a/{arena['id']}"]
    assert [invite["url"], arena["url"], arena["name"]] == [*links, name]
    export = ada.request("GET", "/me/export", headers=HOST).text
    assert all(link in export for link in links)
    picture = BytesIO()
    segno.make_qr(links[1]).save(picture, kind="svg", light="white", omitsize=True)
    assert client.get(f"/a/{arena['id']}/qr.svg", headers=HOST).content == picture.getvalue()


def test_a_link_in_an_event_has_the_readers_name_for_the_server_and_never_the_senders(embedded, live_player):
    ada, bob, name = live_player(embedded.url), live_player(embedded.url), f"bob{secrets.randbelow(10**9)}"
    bob.post("/auth/register", {"username": name, "password": PASSWORD})
    url = httpx.URL(embedded.url)
    with (
        closing(create_connection((url.host, url.port))) as wire,
        connect(
            "ws://club.example:8000/ws/v1", sock=wire, additional_headers={"Authorization": f"Bearer {bob.token}"}
        ) as socket,
    ):
        assert json.loads(socket.recv(30))["type"] == "hello"
        headers = {"Authorization": f"Bearer {ada.token}", "Host": "other.example"}
        sent = httpx.post(f"{embedded.url}/api/v1/invites", json={"to": name}, headers=headers, trust_env=False).json()
        assert json.loads(socket.recv(30))["invite"]["url"] == f"http://club.example:8000/i/{sent['code']}"
