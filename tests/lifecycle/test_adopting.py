import asyncio
from uuid import UUID

import pytest

from accounts.models import Adoption, User
from duel2048.common.events import topics
from duel2048.common.limits import LIMITS
from duel2048.games.models import Game
from duel2048.moderation.acts.results import set_hidden
from duel2048.moderation.models import Case
from tests.play.test_fast_path import Process
from tests.support.accounts import PASSWORD, named_token, new_guest, register
from tests.support.bans import ban, warrant
from tests.support.scenes import invite_duel, quick_duel, start
from tests.support.threads import at_once
from tests.support.winning import send_all, start_on, winning_slides, won_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest(clock):
    return new_guest()


def adopt(account, guest, expect=200, **options):
    return account.post("/me/adopt", {"guest_token": guest.token, **options}, expect)


def ended_game(player, moves):
    game = send_all(player, start_on(player), winning_slides()[:moves])
    return player.post(f"/games/{game['id']}/end")


def rows(player, board):
    return [(row["user"]["id"], row["game"], row["rank"]) for row in player.get(f"/leaderboards/{board}")["results"]]


def test_the_games_rows_and_statistics_become_the_accounts(ada, guest):
    own, ended, won = ended_game(ada, 50), ended_game(guest, 20), won_game(guest)
    profile = adopt(ada, guest)
    assert profile == ada.get("/me")
    assert [profile["stats"][name] for name in ("games", "wins", "best_score")] == [3, 1, won["score"]]
    assert {game["id"] for game in ada.get("/games")["results"]} == {own["id"], ended["id"], won["id"]}
    for board in ("score", "score?period=day", "score-no-undo?period=week", "fewest-moves"):
        assert rows(ada, board) == [(ada.id, won["id"], 1)]
    assert ada.send(won, "continue")["game"]["player"] == ada.id
    guest.get("/me", expect="unauthenticated")
    ada.get(f"/users/{guest.user.username}", expect="not_found")


def test_the_accounts_own_better_result_stays(ada, guest):
    own, _ = ended_game(ada, 50), ended_game(guest, 20)
    assert adopt(ada, guest)["stats"]["best_score"] == own["score"]
    assert rows(ada, "score") == [(ada.id, own["id"], 1)]


def test_duels_stay_with_the_deleted_guest(clock, ada, bob, guest):
    duel = quick_duel(guest, bob)
    game, _ = start(clock, duel, guest, bob)
    guest.send(game, *["left", "down", "right", "up"] * 5)
    bob.post(f"/duels/{duel['id']}/resign")
    assert adopt(ada, guest)["stats"]["duels"] == 0
    assert (ada.get("/duels")["results"], rows(ada, "duel-score")) == ([], [])
    (kept,) = bob.get("/duels")["results"]
    assert (kept["winner"], kept["players"][0]["user"]["deleted"]) == (guest.id, True)


def test_a_hidden_game_stays_hidden_and_a_report_follows_its_game(ada, bob, guest):
    shown, hidden = ended_game(guest, 20), ended_game(guest, 50)
    bob.post("/reports", {"user": guest.id, "game": hidden["id"], "reason": "Too fast."})
    set_hidden(warrant(), UUID(hidden["id"]), hidden=True)
    adopt(ada, guest)
    assert (rows(ada, "score"), Case.objects.get().player) == ([(ada.id, shown["id"], 1)], ada.user)
    assert [(act["kind"], act["target"]) for act in ada.get("/me/export")["moderation"]] == [("hide", hidden["id"])]
    set_hidden(warrant(), UUID(hidden["id"]), hidden=False)
    assert rows(ada, "score") == [(ada.id, hidden["id"], 1)]


def test_it_can_be_repeated_by_that_account_alone(ada, bob, guest):
    ended_game(guest, 20)
    assert adopt(ada, guest) == adopt(ada, guest)
    adopt(bob, guest, "invalid")


@pytest.mark.django_db(transaction=True)
def test_of_adoptions_sent_together_one_account_gets_the_games_once(ada, bob, guest):
    ended_game(guest, 20)
    body = {"guest_token": guest.token}
    calls = [lambda each=each: each.request("POST", "/me/adopt", body).status_code for each in (ada, ada, bob, bob)]
    assert at_once(*calls) in ([200, 200, 400, 400], [400, 400, 200, 200])
    assert sorted(each.get("/me")["stats"]["games"] for each in (ada, bob)) == [0, 1]


def test_a_guest_in_a_duel_is_busy_until_it_is_overdue(clock, ada, bob, guest):
    invite_duel(guest, bob)
    adopt(ada, guest, "player_busy")
    clock.advance(600)
    adopt(ada, guest)


def test_only_a_guests_own_token_will_do(ada, bob, guest):
    registered, banned, bot = new_guest(), new_guest(), new_guest()
    register("cyd", registered)
    ban(banned)
    User.objects.filter(id=bot.id).update(bot=True)
    for other in (ada, bob, named_token(guest), registered, banned, bot):
        assert list(adopt(ada, other, "invalid")["errors"]) == ["guest_token"]
    for token in ("unknown", "", None, 7):
        ada.post("/me/adopt", {"guest_token": token}, "invalid")
    assert not User.objects.filter(deleted=True).exists()


def test_only_a_registered_account_that_signed_in_may_adopt(ada, guest):
    for caller in (guest, new_guest(), named_token(ada)):
        adopt(caller, guest, "forbidden")


def test_no_unfinished_game_is_lost_to_the_limit(ada, guest):
    ada.post("/games")
    for _ in range(LIMITS.unfinished_games):
        send_all(guest, start_on(guest), winning_slides()[:2])
    adopt(ada, guest)
    games = ada.get("/games?finished=false")["results"]
    assert len(games) == LIMITS.unfinished_games + 1
    ada.post("/games", expect="limit_reached")
    ada.post("/games", {"replace": games[0]["id"]}, expect=201)
    ada.post(f"/games/{games[1]['id']}/end")
    ada.post("/games", {"replace": games[1]["id"]}, expect="limit_reached")


def test_deleting_the_account_forgets_what_it_adopted(guest):
    ada = register("ada")
    adopt(ada, guest)
    ada.delete("/me", {"password": PASSWORD})
    assert not Adoption.objects.exists()


def test_a_game_with_no_move_is_not_adopted(ada, guest):
    played = send_all(guest, start_on(guest), winning_slides()[:4])
    guest.post("/games", {"replace": played["id"]})
    guest.post("/games", {"daily": True})
    adopt(ada, guest)
    assert [game["id"] for game in ada.get("/games")["results"]] == [played["id"]]
    assert ada.get("/games?daily=true")["results"] == []
    assert ada.post("/games", {"replace": played["id"]})["moves"] == 0


def test_games_can_be_listed_without_those_that_have_no_move(ada):
    played, _ = ended_game(ada, 4), ada.post("/games")
    assert [game["id"] for game in ada.get("/games?played=true")["results"]] == [played["id"]]


@pytest.mark.parametrize("games", [True, False])
def test_a_link_follows_its_host_and_an_app_is_shut_out(ada, bob, guest, games):
    code, app = guest.post("/invites")["code"], named_token(guest)
    adopt(ada, guest, games=games)
    app.get("/me", expect="unauthenticated")
    duel = bob.post(f"/invites/{code}/accept")
    assert [player["user"]["id"] for player in duel["players"]] == [ada.id, bob.id]


def test_challenges_follow_unless_they_would_be_doubled_or_to_oneself(ada, bob, cyd, guest):
    def challenge(host, to):
        return host.post("/invites", {"to": to.user.username})["code"]

    stand = [challenge(bob, guest), challenge(cyd, ada), challenge(ada, cyd), challenge(guest, bob)]
    closed = [challenge(cyd, guest), challenge(guest, cyd), challenge(guest, ada), challenge(ada, guest)]
    adopt(ada, guest)
    assert {invite["code"] for invite in ada.get("/invites")["results"]} == set(stand)
    assert all(ada.get(f"/invites/{code}")["status"] != "open" for code in closed)


def test_games_that_are_left_stay_on_the_boards_under_the_guests_name(ada, guest):
    game = ended_game(guest, 20)
    assert adopt(ada, guest, games=False)["stats"]["games"] == 0
    assert rows(ada, "score") == [(guest.id, game["id"], 1)]
    assert ada.get(f"/users/{guest.user.username}")["stats"]["games"] == 1
    guest.get("/me", expect="unauthenticated")


def test_a_banned_guest_can_be_left_with_its_apps_shut_out(ada, guest):
    named_token(guest)
    ban(guest)
    adopt(ada, guest, games=False)
    assert not guest.user.tokens.exists()


def test_a_report_that_the_guest_sent_or_that_names_it_stays_in_the_queue(ada, bob, guest):
    guest.post("/reports", {"user": bob.id, "reason": "Rude."})
    bob.post("/reports", {"user": guest.id, "reason": "Ruder."})
    adopt(ada, guest)
    assert {(report.reporter, report.player) for report in Case.objects.all()} == {
        (ada.user, bob.user),
        (bob.user, ada.user),
    }


def test_the_preview_changes_nothing_and_afterwards_says_what_came(clock, ada, bob, guest):
    def preview():
        return {name: n for name, n in ada.post("/me/adopt/preview", {"guest_token": guest.token}).items() if n}

    duel = quick_duel(guest, bob)
    start(clock, duel, guest, bob)
    bob.post(f"/duels/{duel['id']}/resign")
    guest.post("/games")
    assert preview() == {"duels": 1}
    ended_game(guest, 20), guest.post("/invites"), guest.put("/me/following/bob"), named_token(guest)
    before = guest.get("/me/export")
    expected = {"duels": 1, "games": 1, "invites": 1, "following": 1, "apps": 1}
    assert (preview(), guest.get("/me/export")) == (expected, before)
    adopt(ada, guest)
    assert preview() == expected
    bob.post("/me/adopt/preview", {"guest_token": guest.token}, "invalid")


@pytest.mark.django_db(transaction=True)
def test_moves_in_an_adopted_game_are_told_to_the_account(ada, guest):
    game_id = UUID(start_on(guest)["id"])
    with asyncio.Runner() as runner:
        process = Process(runner)
        process.submit(Game.objects.get(id=game_id), *winning_slides()[:2])
        adopt(ada, guest)
        process.submit(Game.objects.get(id=game_id), winning_slides()[2], seq=3)
        runner.run(process.path.close())
    assert [event.topic for event in process.events] == [topics.account(guest.user.id), topics.account(ada.user.id)]
