"""What the rest of the server makes of a duel against the house."""

import pytest

from accounts.models import User
from duel2048.duels.models import Duel
from duel2048.moderation import flagging
from duel2048.moderation.acts import players, results
from duel2048.moderation.acts.log import NotDone
from duel2048.moderation.models import Case
from leaderboard.models import Result
from tests.support.bans import ban, warrant
from tests.support.scenes import start
from tests.support.winning import SEED, send_all, winning_slides


@pytest.fixture
def duel(clock, ada):
    duel = ada.post("/duels", {"house": "expert"})
    start(clock, duel, ada)
    clock.advance(5)
    return duel


def test_a_win_at_a_programs_speed_enters_no_board_or_statistics_and_raises_no_flag(clock, settings, monkeypatch, ada):
    settings.PACE = 0
    monkeypatch.setattr("duel2048.games.store.new_seed", lambda: SEED)
    before, duel = ada.get("/me"), ada.post("/duels", {"house": "expert"})
    [game] = start(clock, duel, ada)
    clock.advance(5)
    assert send_all(ada, game, winning_slides())["won"]
    flagging.screen()
    assert ada.get("/me") == before
    assert ada.get("/users/house-expert")["stats"] == before["stats"]
    assert not Result.objects.exists()
    assert not Case.objects.exists()


def test_the_house_cannot_be_invited_or_reported(duel, bob):
    its = duel["players"][1]["user"]
    bob.post("/invites", {"to": its["username"]}, expect="not_accepting")
    bob.post("/reports", {"user": its["id"], "reason": "Too good."}, expect="invalid")


def test_moderators_have_nothing_to_do_to_it(duel, ada):
    ada.post(f"/duels/{duel['id']}/resign")
    seat = Duel.objects.get().seats.get(automatic=True)
    for act in (
        lambda: results.set_voided(warrant(), seat.duel_id, voided=True),
        lambda: results.set_hidden(warrant(), seat.game_id, hidden=True),
        lambda: players.set_bot(warrant(), seat.user_id, bot=False),
        lambda: players.set_moderator(warrant(), seat.user_id, moderator=True),
    ):
        with pytest.raises(NotDone):
            act()


def test_the_admin_says_whose_ghost_it_is(clock, recorded, ada, client):
    duel = ada.post("/duels", {"ghost": recorded["game"], "size": 3})
    start(clock, duel, ada)
    ada.post(f"/duels/{duel['id']}/resign")
    client.force_login(warrant().author)
    page = client.get(f"/admin/moderation/duel/{duel['id']}/change/").text
    assert all(words in page for words in ("Against a ghost", "repeating", recorded["game"], ">bob<"))
    assert "Void this duel" not in page
    page = client.get(f"/admin/moderation/player/{duel['players'][1]['user']['id']}/change/").text
    assert ">house<" in page
    assert "Ban" not in page


@pytest.mark.parametrize("fate", ["deleted", "banned"])
def test_a_player_who_goes_resigns(duel, ada, nobody, fate):
    if fate == "deleted":
        User.objects.filter(id=ada.id).update(guest=True)  # who needs no password
        ada.delete("/me")
    else:
        ban(ada)
    ended = nobody.get(f"/duels/{duel['id']}")
    assert (ended["reason"], ended["rematch_until"]) == ("resigned", None)


def test_an_export_has_the_duel_and_only_the_players_game(duel, ada):
    export = ada.get("/me/export")
    assert [each["kind"] for each in export["duels"]] == ["house"]
    assert [game["id"] for game in export["games"]] == [duel["game"]["id"]]
