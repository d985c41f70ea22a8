import pytest

from tests.support.accounts import register


@pytest.fixture
def ada(db):
    """Unlike the shared fixture's, this Ada has a password and an email."""
    return register("ada", email="ada@example.org")
