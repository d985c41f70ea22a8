import pytest

from tests.support.arenas import create


@pytest.fixture
def host(clock, new_player):
    return new_player("host")


@pytest.fixture
def arena(host):
    return create(host)
