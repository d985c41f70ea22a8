"""The admin's pages for other sizes and modes."""

import pytest

from tests.support.boards import Moderator, finish_solo
from tests.support.scenes import quick_duel

pytestmark = pytest.mark.django_db


def test_each_size_has_its_board_its_file_and_its_place_on_a_players_page(ada):
    finish_solo(ada, 444)
    finish_solo(ada, 555, size=5)
    moderator = Moderator()
    page = moderator.read("entry/?size=5")
    assert ("Score (5x5), all time" in page, ">555<" in page, ">444<" in page) == (True, True, False)
    download = moderator.get("/admin/moderation/entry/export/?size=5")
    assert "score-5x5-all-humans.csv" in download["Content-Disposition"]
    assert b"1,ada,555," in b"".join(download.streaming_content)
    page = moderator.read(f"player/{ada.id}/change/")
    assert "Score (5x5), all time" in page
    assert "5&times;5: 1 played" in page


def test_a_duels_page_gives_its_rules(ada, bob):
    duel = quick_duel(ada, bob, mode="mini")
    assert "to 256 in 60 seconds (mini)" in Moderator().read(f"duel/{duel['id']}/change/")
