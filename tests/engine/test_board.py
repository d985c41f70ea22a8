import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duel2048.engine import lines
from duel2048.engine.board import DIRECTIONS, SIZES, best_tile, from_rows, is_stuck, legal_slides, slide, to_rows

boards = st.sampled_from(SIZES).flatmap(
    lambda size: st.lists(st.integers(0, 4), min_size=size**2, max_size=size**2).map(bytes).filter(any)
)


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


@pytest.mark.parametrize(
    "rows", [[[0] * 2] * 2, [[0] * 9] * 9, [[0] * 4] * 3, [[0] * 5] * 4, [[3, 0, 0, 0]] * 4, [[1, 0, 0, 0]] * 4]
)
def test_what_is_not_a_board_is_refused(rows):
    with pytest.raises(ValueError, match=r"rows|not a tile"):
        from_rows(rows)


@pytest.mark.parametrize("tile", [131072, 2**40])
def test_tiles_past_131072_merge_on_the_largest_board(tile):
    board, points = slide(from_rows([[tile] + [0] * 7] * 2 + [[0] * 8] * 6), "down")
    assert (to_rows(board)[7][0], points, best_tile(board)) == (2 * tile,) * 3


def test_the_tables_stop_growing_and_still_answer_rightly(monkeypatch):
    monkeypatch.setattr(lines, "MOST_LINES", 100)
    chance = random.Random(0)
    tracemalloc.start()
    for _ in range(300):
        board = bytes(chance.choices(range(18), k=64))
        assert {total(slide(board, way)[0]) for way in legal_slides(board)} == {total(board)}
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 400_000  # with every line kept, it is over 3 MB
