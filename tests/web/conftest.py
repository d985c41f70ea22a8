import json

import pytest
from playwright.sync_api import expect

from tests.web.link import Link
from tests.web.visitor import DESKTOP, Visitor

expect.set_options(timeout=20_000)


@pytest.fixture
def visitor(browser, request):
    """Makes visitors, each with a browser profile. A script error or a policy breach fails the test."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            faults.append(message.text)

    def make(url=None, *, account=None, device=DESKTOP, **options):
        url = url or request.getfixturevalue("embedded").url
        stored = [{"name": "duel2048.session", "value": json.dumps(account.session)}] if account else []
        options = {"service_workers": "block", **device, **options}
        context = browser.new_context(storage_state={"origins": [{"origin": url, "localStorage": stored}]}, **options)
        context.on("weberror", lambda event: faults.append(event.error.stack))
        context.on("console", note)
        contexts.append(context)
        return Visitor(context.new_page(), url)

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def link_to():
    links = []

    def make(url, round_trip=0.0):
        links.append(Link(url, round_trip))
        return links[-1]

    yield make
    for link in links:
        link.close()
