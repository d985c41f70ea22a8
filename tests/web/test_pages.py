"""What Django hands out for the client."""

import re

import pytest

from duel2048.web.views import STATIC

ID = "9a5fabca-079a-42c6-9447-9be732d8b546"


@pytest.mark.parametrize("path", ["/", "/i/aB_3-x", f"/d/{ID}", f"/d/{ID}/replay", f"/g/{ID}", "/u/ada", "/reset"])
def test_every_link_that_is_handed_out_opens_the_client(client, path):
    reply = client.get(path)
    assert reply.status_code == 200
    assert "/static/web/js/main.js" in reply.text


@pytest.mark.parametrize("path", ["/nope", "/d/", "/u/ada/more", "/help.html"])
def test_other_paths_are_not_found(client, path):
    assert client.get(path).status_code == 404


def test_the_policy_allows_nothing_inline_and_nothing_from_elsewhere(client):
    policy = dict(rule.split(" ", 1) for rule in client.get("/")["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'none'"
    assert {sources for name, sources in policy.items() if name.endswith("-src")} == {"'none'", "'self'"}
    assert policy["require-trusted-types-for"] == "'script'"


def test_an_invite_link_previews_as_an_invite(client):
    assert 'property="og:title" content="You are invited' in client.get("/i/abc").text


def test_the_worker_keeps_every_file_of_the_offline_page(client):
    needed = re.findall(r'"/static/web/([^"]+)"', client.get("/offline").text)
    worker = client.get("/service-worker.js").text
    assert needed
    for path in needed:
        assert f'"{path}"' in worker
        assert (STATIC / "web" / path).is_file()
