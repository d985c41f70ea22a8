import pytest

from accounts.models import Token, User
from duel2048.games.models import Chunk, Game, UndoStack
from duel2048.lifecycle import clearing, personal
from leaderboard.models import Entry, RatingChange, Result, Stats
from tests.support.accounts import PASSWORD, log_in, named_token, new_guest, register
from tests.support.scenes import invite_duel, make_moves, quick_duel, start
from tests.support.winning import won_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(clock):
    return register("ada", email="ada@example.org")


def delete(player):
    player.delete("/me", {"password": PASSWORD}, expect=204)


def test_deletion_needs_the_password(ada):
    ada.delete("/me", expect="invalid")
    ada.delete("/me", {"password": "a guess"}, expect="bad_credentials")
    ada.get("/me")


def test_a_guest_needs_none():
    guest = new_guest()
    guest.delete("/me", expect=204)
    guest.get("/me", expect="unauthenticated")


def test_nothing_that_names_the_player_is_left(ada, nobody):
    named_token(ada)
    won_game(ada)
    delete(ada)
    user = User.objects.get(id=ada.id)
    assert (user.username, user.email, user.has_usable_password()) == (None, "", False)
    assert not any(model.objects.exists() for model in (Token, Game, Chunk, UndoStack))
    assert nobody.get("/leaderboards/score")["results"] == []
    nobody.get("/users/ada", expect="not_found")
    log_in("ada", expect="bad_credentials")


def test_the_name_is_free_again(ada):
    delete(ada)
    assert register("ada").id != ada.id


def test_an_opponent_wins_the_duel_and_keeps_it(clock, ada, bob):
    User.objects.update(rated_duels=20)
    duel = quick_duel(ada, bob)
    hers, _ = start(clock, duel, ada, bob)
    ada.send(hers, *["left", "down"] * 5)
    make_moves(duel, ada, bob)
    delete(ada)
    (kept,) = bob.get("/duels")["results"]
    assert (kept["winner"], kept["reason"]) == (bob.id, "resigned")
    replay = bob.get(f"/games/{hers['id']}/replay")
    assert [replay["player"][field] for field in ("id", "username", "deleted")] == [ada.id, None, True]
    assert [row["user"]["id"] for row in bob.get("/leaderboards/rating")["results"]] == [bob.id]
    assert bob.get("/me")["rating"] > 1500


def test_a_rated_duel_that_the_deletion_ends_leaves_nothing_of_the_player_on_record(clock, ada, bob):
    duel = quick_duel(ada, bob)
    start(clock, duel, ada, bob)
    make_moves(duel, ada, bob)
    delete(ada)
    assert [change.player_id for change in RatingChange.objects.all()] == [bob.user.id]
    assert not any(model.objects.filter(player_id=ada.id).exists() for model in (Entry, Result, Stats))


def test_the_ticket_and_invites_go(ada, bob):
    code = ada.post("/invites")["code"]
    ada.put("/queue")
    delete(ada)
    assert bob.put("/queue")["status"] == "waiting"
    bob.post(f"/invites/{code}/accept", expect="invite_closed")


def test_a_waiting_duel_is_aborted(ada, bob):
    duel = invite_duel(ada, bob)
    delete(ada)
    assert bob.get(f"/duels/{duel['id']}")["status"] == "aborted"


def test_clearing_finishes_a_deletion_that_was_cut_short(ada, monkeypatch):
    monkeypatch.setattr(personal, "GAMES_PER_BATCH", 2)
    for _ in range(3):
        ada.post("/games")
    personal.erase(ada.user)
    clearing.clear()
    assert not Game.objects.exists()
