import pytest

from accounts.models import User
from tests.support.accounts import new_guest, register
from tests.support.winning import won_game

pytestmark = pytest.mark.django_db


def names_on(reader, players):
    return [row["user"]["username"] for row in reader.get(f"/leaderboards/score?players={players}")["results"]]


@pytest.mark.parametrize(("bot", "boards"), [(False, (["ada"], [])), (True, ([], ["ada"]))])
def test_a_guests_rows_follow_it_to_the_right_boards(bot, boards):
    guest = new_guest()
    won_game(guest)
    register("ada", guest, bot=bot)
    assert (names_on(guest, "humans"), names_on(guest, "bots")) == boards


def test_a_queued_guest_who_becomes_a_bot_meets_only_bots(new_player):
    guest = new_guest()
    guest.put("/queue")
    register("a-bot", guest, bot=True)
    assert new_player().put("/queue")["status"] == "waiting"
    assert new_player(bot=True).put("/queue")["status"] == "matched"


def test_a_guest_marked_as_a_bot_stays_one_on_registering(db):
    guest = new_guest()
    User.objects.filter(id=guest.id).update(bot=True)
    assert register("ada", guest, bot=False).get("/me")["bot"]
