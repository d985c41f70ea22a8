"""What Django hands out for the client."""

import re

import pytest

from duel2048.web.views import STATIC

ID = "9a5fabca-079a-42c6-9447-9be732d8b546"
BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}


@pytest.mark.parametrize("path", ["/", "/i/aB_3-x", f"/d/{ID}", f"/d/{ID}/replay", f"/g/{ID}", "/u/ada", "/reset"])
def test_every_link_that_is_handed_out_opens_the_client(client, path):
    reply = client.get(path)
    assert reply.status_code == 200
    assert "/static/web/js/main.js" in reply.text


@pytest.mark.parametrize("path", ["/nope", "/d/", "/u/ada/more", "/help.html"])
def test_other_paths_are_not_found(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("path", ["/nope", "/u/ada/more", "/help.html", "/admin)", "//example.org/)"])
def test_a_browser_gets_a_page_for_a_mistyped_link_and_a_program_gets_json(client, path):
    page = client.get("/", PATH_INFO=path, headers=BROWSER)
    assert (page.status_code, "/static/web/js/main.js" in page.text) == (404, True)
    assert "Content-Security-Policy" in page
    assert client.get("/", PATH_INFO=path, headers={"Accept": "*/*"}).json()["code"] == "not_found"


def test_the_api_answers_a_browser_in_json_too(client):
    assert client.get("/api/v1/nope", headers=BROWSER).json()["code"] == "not_found"


@pytest.mark.parametrize("stuck", [")", ",", ".", ").", "!", "%22", "%20", "%E2%80%9D", "%E3%80%82", "*"])
def test_punctuation_stuck_on_a_link_is_dropped(client, stuck):
    reply = client.get(f"/i/abc{stuck}", headers=BROWSER)
    assert (reply.status_code, reply["Location"]) == (302, "/i/abc")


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
