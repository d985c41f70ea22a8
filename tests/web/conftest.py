from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from tests.web.profiles import Profiles
from tools.stack.link import Link

expect.set_options(timeout=20_000)


@pytest.fixture
def visitor(browser, embedded):
    """Makes visitors, each with a new browser profile."""
    with closing(Profiles(browser)) as profiles:
        yield lambda url=embedded.url, **options: profiles.new(url, **options)
    profiles.require_no_faults()


@pytest.fixture
def link_to():
    with ExitStack() as links:
        yield lambda url, **delays: links.enter_context(closing(Link(url, **delays)))
