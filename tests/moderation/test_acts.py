import pytest

from accounts.models import User
from duel2048.common.events import topics
from duel2048.common.events.event import Event
from duel2048.moderation.acts.players import end_timed_bans
from duel2048.moderation.models import Act
from tests.support.boards import Moderator, board, finish_duel, finish_solo, rating_of, win_solo
from tests.support.scenes import quick_duel, set_board, start


def test_hiding_a_game_brings_up_the_next_best_on_every_board(mo, ada):
    win_solo(ada, 20_000, moves=1000)
    best = win_solo(ada, 21_000, moves=900)
    hiding = mo.do("hide", best["id"], reason="A script played it.")
    assert (hiding.author, hiding.reason, hiding.player) == (mo.user, "A script played it.", ada.user)
    assert board() == board("score-no-undo", "period=day") == [("ada", 20_000)]
    assert board("fewest-moves", "period=week") == [("ada", 1000)]
    mo.do("reverse", hiding.id)
    assert (board(), board("fewest-moves")) == ([("ada", 21_000)], [("ada", 900)])


def test_a_game_hidden_at_its_win_stays_hidden_at_its_end(mo, ada):
    game = win_solo(ada)
    mo.do("hide", game["id"])
    set_board(game, game["board"], score=50_000)
    ada.post(f"/games/{game['id']}/end")
    assert board() == []
    mo.do("restore", game["id"])
    assert board() == [("ada", 50_000)]


def test_games_are_hidden_and_restored_in_bulk(mo, ada, bob):
    games = [finish_solo(player, 100)["id"] for player in (ada, ada, bob)]
    asked = mo.post("/admin/moderation/game/", {"action": "hide", "_selected_action": games})
    assert (len(board()), sorted(asked.context["ids"].split())) == (2, sorted(games))
    mo.do("hide", *games)
    assert board() == []
    mo.do("restore", *games)
    assert len(board()) == 2


def test_a_bulk_act_skips_what_it_cannot_change(mo, ada):
    games = [finish_solo(ada, 100)["id"] for _ in range(2)]
    mo.do("hide", games[0])
    mo.attempt("hide", *games)
    assert "1 left alone: The game is already hidden." in mo.read("game/")
    assert board() == []


def test_a_game_in_an_unfinished_duel_cannot_be_hidden(mo, ada, bob):
    assert "still being played" in mo.refused("hide", quick_duel(ada, bob)["game"]["id"])


@pytest.mark.parametrize("reason", ["", "  \n", "x" * 2001, "\0"])
def test_an_act_needs_a_reason(mo, ada, reason):
    assert "errorlist" in mo.refused("ban", ada.id, reason=reason)


def test_a_ban_takes_effect_at_once(mo, ada, bob, clock, published, django_capture_on_commit_callbacks):
    finish_solo(ada, 100)
    duel = quick_duel(ada, bob)
    set_board(game := start(clock, duel, ada, bob)[0], game["board"], score=40)
    with django_capture_on_commit_callbacks(execute=True):
        ban = mo.do("ban", ada.id)
    ada.get("/me", "banned")
    assert Event(topics.ACCESS, topics.account(ada.user.id)) in published
    assert bob.get(f"/duels/{duel['id']}")["winner"] == bob.id
    assert board() == board("duel-score") == []
    mo.do("reverse", ban.id)
    assert (ada.get("/me")["id"], board(), board("duel-score")) == (ada.id, [("ada", 100)], [("ada", 40)])


def test_a_ban_until_a_date_ends_by_itself(mo, ada, clock):
    finish_solo(ada, 100)
    mo.do("ban", ada.id, until="2030-01-03")
    clock.advance(12 * 3600 - 1)
    end_timed_bans()
    assert board() == []
    clock.advance(1)
    ada.get("/me")
    end_timed_bans()
    assert board() == [("ada", 100)]


@pytest.mark.parametrize("until", ["2030-01-02", "soon", "10000-01-01"])
def test_a_ban_needs_a_day_to_come(mo, ada, until):
    assert "errorlist" in mo.refused("ban", ada.id, until=until)


def test_reversing_a_longer_ban_gives_the_shorter_one_back(mo, ada):
    first = mo.do("ban", ada.id, until="2030-02-01")
    second = mo.do("ban", ada.id)
    assert "later act" in mo.refused("reverse", first.id)
    mo.do("reverse", second.id)
    assert User.objects.get(id=ada.id).banned_until.date().isoformat() == "2030-02-01"


def test_a_rename_shows_at_once_and_can_be_reversed(mo, ada, nobody):
    finish_solo(ada, 100)
    renaming = mo.do("rename", ada.id, name="polite")
    nobody.get("/users/ada", "not_found")
    assert board() == [("polite", 100)]
    mo.do("reverse", renaming.id)
    assert board() == [("ada", 100)]


@pytest.mark.parametrize(("name", "why"), [("BOB", "is taken"), ("=1+1", "2 to 30"), ("admin", "could pass")])
def test_a_rename_keeps_to_the_rules_for_names(mo, ada, bob, name, why):
    assert why in mo.refused("rename", ada.id, name=name)


def test_marking_a_bot_moves_its_rows(mo, ada):
    finish_solo(ada, 100)
    marking = mo.do("mark_bot", ada.id)
    assert (ada.get("/me")["bot"], board(), board(query="players=bots")) == (True, [], [("ada", 100)])
    mo.do("reverse", marking.id)
    assert (board(), board(query="players=bots")) == ([("ada", 100)], [])


def test_a_void_duel_counts_for_nothing_but_keeps_its_result(mo, ada, bob, clock):
    duel = finish_duel(clock, ada, bob)
    voiding = mo.do("void", duel["id"])
    after = ada.get(f"/duels/{duel['id']}")
    assert (after["voided"], after["winner"], after["version"]) == (True, ada.id, duel["version"] + 1)
    assert (rating_of(ada), rating_of(bob), board("duel-score")) == (1500, 1500, [])
    assert bob.get("/me")["stats"]["duels"] == 0
    assert "already void" in mo.refused("void", duel["id"])
    mo.do("reverse", voiding.id)
    assert (rating_of(ada), rating_of(bob), len(board("duel-score"))) == (1658, 1342, 2)
    assert bob.get("/me")["stats"]["duel_losses"] == 1


def test_only_a_finished_duel_can_be_voided(mo, ada, bob):
    assert "played to its end" in mo.refused("void", quick_duel(ada, bob)["id"])


def test_reinstating_a_duel_leaves_a_hidden_game_hidden(mo, ada, bob, clock):
    duel = finish_duel(clock, ada, bob)
    mo.do("hide", duel["game"]["id"])
    mo.do("void", duel["id"])
    mo.do("reinstate", duel["id"])
    assert board("duel-score") == [("bob", 100)]


def test_a_cheats_opponents_are_refunded_once_only(mo, ada, bob, cyd, clock):
    duels = [finish_duel(clock, ada, victim) for victim in (bob, cyd, bob)]
    cheats = rating_of(ada)
    mo.do("refund", ada.id)
    assert (rating_of(ada), rating_of(bob), rating_of(cyd)) == (cheats, 1500, 1500)
    assert "no points left" in mo.refused("refund", ada.id)
    mo.do("void", duels[0]["id"])
    assert (rating_of(ada), rating_of(bob)) == (cheats - 158, 1500)
    mo.do("reinstate", duels[0]["id"])
    assert (rating_of(ada), rating_of(bob)) == (cheats, 1500)


def test_a_refund_leaves_wins_over_the_cheat(mo, ada, bob, cyd, clock):
    finish_duel(clock, bob, ada)
    finish_duel(clock, ada, cyd)
    mo.do("refund", ada.id)
    assert (rating_of(bob), rating_of(cyd)) == (1658, 1500)


def test_reversing_a_refund_takes_back_its_own_points(mo, ada, bob, cyd, clock):
    finish_duel(clock, ada, bob)
    first = mo.do("refund", ada.id)
    finish_duel(clock, ada, cyd)
    mo.do("refund", ada.id)
    reclaiming = mo.do("reverse", first.id)
    assert (rating_of(bob), rating_of(cyd)) == (1342, 1500)
    mo.do("reverse", reclaiming.id)
    assert "later act" in mo.refused("reverse", first.id)
    assert rating_of(bob) == 1500


def test_a_cheat_who_deletes_their_account_can_still_be_undone(mo, ada, bob, cyd, clock):
    duel = finish_duel(clock, ada, bob)
    finish_duel(clock, ada, cyd)
    renaming = mo.do("rename", ada.id, name="polite")
    User.objects.filter(id=ada.id).update(guest=True)  # needs no password
    ada.delete("/me")
    mo.do("void", duel["id"])
    mo.do("refund", ada.id)
    assert (rating_of(bob), rating_of(cyd), board("duel-score")) == (1500, 1500, [("cyd", 100)])
    assert "polite" not in Moderator("other").read(f"act/{renaming.id}/change/")


def test_a_moderator_cannot_act_on_staff_or_in_their_own_case(mo, root, ada):
    for other in (root.user, Moderator("peer").user, mo.user):
        assert "Only an administrator" in mo.refused("ban", other.id)
    game = finish_solo(ada, 100)
    root.do("appoint", ada.id)
    root.do("hide", game["id"])
    mo.force_login(User.objects.get(id=ada.id))
    assert "your own account" in mo.refused("restore", game["id"])
    assert "cannot ban yourself" in root.refused("ban", root.user.id)


def test_only_an_administrator_makes_moderators(mo, root, ada, client):
    assert mo.attempt("appoint", ada.id).status_code == 403
    appointing = root.do("appoint", ada.id)
    client.force_login(ada.user)
    assert client.get("/admin/moderation/case/").status_code == 200
    assert mo.attempt("reverse", appointing.id).status_code == 403
    root.do("reverse", appointing.id)
    assert client.get("/admin/moderation/case/").status_code == 302
    assert list(Act.objects.order_by("id").values_list("kind", flat=True)) == ["appoint", "dismiss"]
