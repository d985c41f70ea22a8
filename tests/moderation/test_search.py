"""A link, as it comes out of a browser or a chat, finds what it is a link to."""

import pytest

from duel2048.duels import interruptions
from tests.support.boards import finish_solo, meet
from tests.support.scenes import start

SITE = "https://duel.example.org"


def found(moderator, page, term):
    return {str(row.pk) for row in moderator.get(f"/admin/moderation/{page}/", {"q": term}).context["cl"].result_list}


@pytest.mark.parametrize(
    "link", ["{}", "/g/{}", "/g/{}/", "/g/{}?move=3", "/g/{}#end", "/g/{}),", "/api/v1/games/{}/replay"]
)
def test_a_link_to_a_game_finds_it_its_player_and_its_reports(mo, ada, bob, link):
    game, _ = finish_solo(ada, 100), finish_solo(ada, 200)
    report = bob.post("/reports", {"user": ada.id, "game": game["id"], "reason": "Too fast."})
    term = SITE + link.format(game["id"])
    assert [found(mo, page, term) for page in ("game", "player", "case")] == [{game["id"]}, {ada.id}, {report["id"]}]


@pytest.mark.parametrize("link", ["/d/{duel}", "/d/{duel}/replay", "/g/{game}"])
def test_a_link_to_a_duel_or_its_replay_finds_it_and_its_games(clock, mo, ada, bob, link):
    duel = meet(clock, ada, bob)
    games = [game["id"] for game in start(clock, duel, ada, bob)]
    term = SITE + link.format(duel=duel["id"], game=games[0])
    assert found(mo, "duel", term) == {duel["id"]}
    assert found(mo, "game", term) == set(games if "duel" in link else games[:1])


def test_a_duels_page_says_who_called_it_off(clock, mo, ada, bob):
    duel = meet(clock, ada, bob)
    bob.post(f"/duels/{duel['id']}/resign")
    assert "Never started: bob left" in mo.read(f"duel/{duel['id']}/change/")


def test_a_duels_page_says_why_it_did_not_count(clock, mo, ada, bob):
    unplayed = meet(clock, ada, bob)
    start(clock, unplayed, ada, bob)
    bob.post(f"/duels/{unplayed['id']}/resign")
    assert "too few moves" in mo.read(f"duel/{unplayed['id']}/change/")
    missed = meet(clock, ada, bob)
    interruptions.note_serving()
    clock.advance(20)
    bob.get(f"/duels/{missed['id']}")
    assert "Never started: the server was late or down" in mo.read(f"duel/{missed['id']}/change/")


def test_a_link_to_a_profile_finds_the_player(mo, ada, bob):
    assert found(mo, "player", f"{SITE}/u/ada") == found(mo, "player", ada.id) == {ada.id}
    assert found(mo, "player", f"{SITE}/u/nobody") == set()
