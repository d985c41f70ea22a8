import pytest

from tests.support.scenes import invite_duel, start


@pytest.fixture
def recorded(clock, bob, cyd):
    """The replay of Bob's side of a mini duel that ran out of time. Some of its slides changed nothing."""
    duel = invite_duel(bob, cyd, mode="mini")
    game, _ = start(clock, duel, bob, cyd)
    for pause in (0, 0.25, 7, 1.5):
        clock.advance(pause)
        bob.send(game, "left", "left", "left", "down")
    clock.advance(60)
    return bob.get(f"/games/{game['id']}/replay")
