from uuid import UUID

import pytest

from duel2048.common import cursors
from duel2048.common.errors import Refused

DUEL = "07e01d63b8a249758c4d30b6e9a5f217"


def test_a_cursor_that_a_reader_of_results_has_stored_keeps_its_form():
    parts = [0x6BA5F8E3C9440, UUID(DUEL)]
    assert cursors.read(f"6ba5f8e3c9440.{DUEL}", int, UUID) == parts
    assert cursors.write(*parts) == f"6ba5f8e3c9440.{DUEL}"


@pytest.mark.parametrize("number", ["", "-1", "0x1", "1_0", " 1", "²", "1.1", "8" + "0" * 15])
def test_any_other_text_is_refused(number):
    with pytest.raises(Refused, match="cursor"):
        cursors.read(f"{number}.{DUEL}", int, UUID)
