"""What both proxies must do."""

import re

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}


def check_compression(client):
    files = re.findall(r'"(/static/[^"]+\.(?:css|js))"', client.get("/").text)
    replies = [client.get(path) for path in (*files, "/api/v1/openapi.json")]
    large = [reply for reply in replies if len(reply.content) > 1024]
    assert {reply.url.path.rpartition(".")[2] for reply in large} == {"css", "js", "json"}
    assert {reply.headers.get("Content-Encoding") for reply in large} == {"gzip"}


def check_replies_in_an_outage(client):
    page = client.get("/d/some-duel", headers=BROWSER)
    assert (page.status_code, page.headers["Content-Type"]) == (503, "text/html")
    assert "tries again" in page.text
    for reply in (client.get("/api/v1/config", headers=BROWSER), client.get("/readyz")):
        assert (reply.status_code, reply.json()["code"]) == (503, "unavailable")
        assert (reply.headers["Content-Type"], reply.headers["Retry-After"]) == ("application/problem+json", "1")
