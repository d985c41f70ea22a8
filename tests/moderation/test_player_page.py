import re

from tests.support.boards import finish_duel
from tests.support.oauth import let_in


def test_a_players_page_gives_their_places_and_what_opponents_lost(mo, ada, bob, clock):
    finish_duel(clock, ada, bob)
    page = mo.read(f"player/{ada.id}/change/")
    assert "158 not refunded" in page
    periods = re.findall(r"Duel score[^<]*, (all time|month|week|2030-01-02)", page)
    assert sorted(periods) == ["2030-01-02", "all time", "month", "week"]
    assert "0 not refunded" in mo.read(f"player/{bob.id}/change/")


def test_a_players_page_counts_follows_and_blocks(mo, ada, bob, cyd):
    ada.put("/me/following/cyd"), bob.put("/me/blocks/ada")
    page = mo.read(f"player/{ada.id}/change/")
    assert "Follows 1, followed by 0" in page
    assert "Has blocked 0, blocked by 1" in page


def test_a_players_page_lists_what_else_can_act_as_them(mo, ada):
    app = let_in(ada, scope="play social")
    page = mo.read(f"player/{ada.id}/change/")
    assert [text in page for text in ("https://stats.example", "Duel Stats", "play, social")] == [True] * 3
    assert app.token not in page
