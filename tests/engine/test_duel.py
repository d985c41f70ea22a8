import pytest

from duel2048.engine.board import from_rows
from duel2048.engine.duel import judge, pace_wait_ms
from duel2048.engine.game import new_game

GOING = new_game(bytes(32), in_duel=True)
STUCK = GOING._replace(board=from_rows([[2, 4, 2, 4], [4, 2, 4, 2]] * 2))


@pytest.mark.parametrize(
    ("seq", "ms", "pace", "wait"),
    [(20, 0, 20, 0), (21, 0, 20, 50), (21, 49, 20, 1), (21, 50, 20, 0), (4, 333, 3, 1), (9999, 0, 0, 0)],
)
def test_pace(seq, ms, pace, wait):
    assert pace_wait_ms(seq, ms, pace) == wait


@pytest.mark.parametrize(
    ("first", "second", "out_of_time", "verdict"),
    [
        (GOING, STUCK, False, None),
        (GOING._replace(score=99_999), GOING._replace(won=True), False, ("tile", 1)),
        (GOING._replace(score=8), GOING, True, ("time", 0)),
        (GOING, GOING, True, ("time", None)),
        (STUCK, STUCK._replace(score=8), False, ("stuck", 1)),
        (STUCK, STUCK, False, ("stuck", None)),
    ],
)
def test_verdict(first, second, out_of_time, verdict):
    assert judge(first, second, out_of_time=out_of_time) == verdict
