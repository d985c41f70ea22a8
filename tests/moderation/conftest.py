import pytest

from tests.support.boards import Moderator


@pytest.fixture
def mo(db, clock):
    return Moderator()


@pytest.fixture
def root(db, clock):
    return Moderator("root", is_superuser=True)
