from contextlib import AsyncExitStack

import pytest

from duel2048.client import Client


@pytest.fixture
async def closing():
    """Enters an async context for the rest of the test."""
    async with AsyncExitStack() as stack:
        yield stack.enter_async_context


@pytest.fixture
def guest(closing):
    async def make(url, **options):
        client = await closing(Client(url, **options))
        await client.guest()
        return client

    return make
