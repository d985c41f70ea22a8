import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duel2048.engine.board import DIRECTIONS, best_tile, from_rows, is_stuck, legal_slides, slide, to_rows

boards = st.lists(st.integers(0, 4), min_size=16, max_size=16).map(bytes).filter(any)


def total(board):
    return sum(map(sum, to_rows(board)))


@pytest.mark.parametrize(
    ("before", "after", "gained"),
    [
        ([2, 2, 2, 2], (4, 4, 0, 0), 8),
        ([4, 4, 4, 0], (8, 4, 0, 0), 8),
        ([4, 2, 0, 2], (4, 4, 0, 0), 4),
        ([2, 4, 8, 16], (2, 4, 8, 16), 0),
        ([65536, 65536, 0, 0], (131072, 0, 0, 0), 131072),
        ([131072, 0, 131072, 0], (131072, 131072, 0, 0), 0),
    ],
)
def test_a_row_slid_left(before, after, gained):
    board, points = slide(from_rows([before, [0] * 4, [0] * 4, [0] * 4]), "left")
    assert (to_rows(board)[0], points) == (after, gained)


@settings(derandomize=True, deadline=None)
@given(boards)
def test_slides_keep_the_sum_and_are_legal_when_they_change_the_board(board):
    changing = tuple(way for way in DIRECTIONS if slide(board, way)[0] != board)
    assert legal_slides(board) == changing
    assert is_stuck(board) == (not changing)
    assert {total(slide(board, way)[0]) for way in DIRECTIONS} == {total(board)}
    assert best_tile(board) == max(map(max, to_rows(board)))


@pytest.mark.parametrize("rows", [[[0] * 4] * 3, [[0] * 5] * 4, [[3, 0, 0, 0]] * 4, [[1, 0, 0, 0]] * 4])
def test_what_is_not_a_board_is_refused(rows):
    with pytest.raises(ValueError, match=r"rows|not a tile"):
        from_rows(rows)
