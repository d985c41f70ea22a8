import pytest

from tests.support.scenes import invite_duel, start


@pytest.fixture
def duel(clock, ada, bob):
    """Waiting for Ada, who invited, and Bob."""
    return invite_duel(ada, bob)


@pytest.fixture
def path(duel):
    return f"/duels/{duel['id']}"


@pytest.fixture
def games(clock, duel, ada, bob):
    """Ada's and Bob's, at the moment that the countdown ends."""
    return start(clock, duel, ada, bob)
