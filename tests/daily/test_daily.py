import hashlib
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from duel2048 import schedule
from duel2048.common.limits import LIMITS
from duel2048.engine.board import DIRECTIONS
from duel2048.engine.replay import check
from duel2048.engine.replay_file import replay_from
from duel2048.games.models import Game
from leaderboard import ranks
from leaderboard.models import Result
from tests.support.accounts import new_guest
from tests.support.boards import Moderator
from tests.support.scenes import NEARLY_STUCK, NEARLY_WON, set_board
from tests.support.winning import send_all

pytestmark = pytest.mark.usefixtures("db", "clock")

DAY = 24 * 3600
TODAY, MIDNIGHT = "2030-01-02", datetime(2030, 1, 3, tzinfo=UTC)


def daily(player, expect=None):
    return player.post("/games", {"daily": True}, expect)


def play(player, score, *, end=True):
    """Today's game, with one move that leaves this score."""
    game = daily(player)
    set_board(game, NEARLY_STUCK if end else [[0, 0, 0, 2], *[[0] * 4] * 3], score=score)
    return player.send(game, "left")["game"]


def board(reader, query=""):
    return [(row["user"]["id"], row["value"]) for row in reader.get(f"/leaderboards/daily?{query}")["results"]]


def test_each_account_has_one_game_a_day_on_the_same_tiles(clock, ada, bob):
    hers, his = daily(ada, 201), daily(bob, 201)
    assert (hers["daily"], hers["rules"]) == (TODAY, {"size": 4, "goal": 2048, "seconds": None})
    hers, his = (send_all(player, game, DIRECTIONS * 5) for player, game in ((ada, hers), (bob, his)))
    assert (hers["board"], hers["commitment"]) == (his["board"], his["commitment"])
    ended = ada.post(f"/games/{hers['id']}/end")
    assert (daily(ada, 200), daily(bob, 200)) == (ended, his)
    clock.move_to(MIDNIGHT)
    again = daily(ada, 201)
    assert (again["daily"], again["commitment"] == hers["commitment"]) == ("2030-01-03", False)


@pytest.mark.parametrize("field", [{"size": 5}, {"replace": "0b9d6c1e-3f5a-4c72-8e14-a7d2f9b03c58"}, {"daily": "?"}])
def test_it_takes_no_other_size_and_replaces_nothing(ada, field):
    assert ada.post("/games", {"daily": True} | field, "invalid")["errors"].keys() == field.keys()
    assert not Game.objects.exists()


def test_it_has_no_undo_and_goes_on_past_its_win(ada):
    game = daily(ada)
    set_board(game, NEARLY_WON)
    assert ada.send(game, "left")["game"]["status"] == "paused"
    assert board(ada) == []
    reply = ada.send(game, "continue", "down", "undo")
    assert (reply["stopped"], reply["game"]["undos_left"]) == ("not_allowed_in_daily", 0)
    assert ada.send(game, "undo", expect="not_allowed_in_daily")["game"] == reply["game"]


def test_it_is_in_no_other_list_board_statistic_or_limit(ada):
    before = ada.get("/me")["stats"]
    game = play(ada, 500, end=False)
    usual = [ada.post("/games")["id"] for _ in range(LIMITS.unfinished_games)]
    assert ada.get("/me")["stats"] == before | {"daily_streak": 1}
    ada.post(f"/games/{game['id']}/end")
    assert ada.get("/me")["stats"] == before | {"daily_streak": 1}
    assert {game["id"] for game in ada.get("/games?size=all&limit=100")["results"]} == set(usual)
    assert [game["id"] for game in ada.get("/games?daily=true")["results"]] == [game["id"]]
    assert list(Result.objects.values_list("board", "value")) == [("daily", 500)]


FIRST_TO_COME = {
    "the chore": lambda ada, path: schedule.CHORES["end_daily_games"].run(),
    "a read": lambda ada, path: ada.get(path),
    "an input": lambda ada, path: ada.post(f"{path}/inputs", {"seq": 161, "actions": ["up"]}, "game_over"),
    "ending it": lambda ada, path: ada.post(f"{path}/end"),
    "the list": lambda ada, path: ada.get("/games?daily=true"),
    "the board": lambda ada, path: board(ada, f"date={TODAY}"),
    "the export": lambda ada, path: ada.get("/me/export"),
}


@pytest.mark.parametrize("first", FIRST_TO_COME)
@pytest.mark.parametrize("ended", [False, True])
def test_the_days_end_ends_it_and_makes_it_public_whoever_comes_first(clock, ada, nobody, first, ended):
    game = send_all(ada, daily(ada), ["left", "down"] * 80)  # past a sealed chunk
    path = f"/games/{game['id']}"
    if ended or game["status"] == "finished":
        ada.post(f"{path}/end")
    clock.advance(1.5 * DAY)
    FIRST_TO_COME[first](ada, path)
    assert Game.objects.filter(revealed=True, finished_at__lte=MIDNIGHT).count() == 1
    assert (board(nobody, f"date={TODAY}"), board(nobody)) == ([(ada.id, game["score"])], [])
    assert Result.objects.count() == 1
    replay = nobody.get(f"{path}/replay")
    assert hashlib.sha256(bytes.fromhex(replay["seed"])).hexdigest() == game["commitment"]
    assert check(replay_from(replay)) == []


def test_its_board_ranks_games_as_they_end_and_is_kept_for_good(clock, ada, bob, cyd, new_player, nobody):
    robot = new_player(bot=True)
    for player, score in ((ada, 100), (bob, 300), (robot, 900)):
        play(player, score)
    play(cyd, 200, end=False)
    assert (board(nobody), board(nobody, "players=bots")) == ([(bob.id, 300), (ada.id, 100)], [(robot.id, 900)])
    link = nobody.get("/leaderboards/daily?limit=1")["next"]
    clock.move_to(MIDNIGHT)
    assert [row["value"] for row in nobody.get(link)["results"]] == [100]
    clock.advance(40 * DAY)
    ranks.fold()
    ranks.prune()
    assert board(nobody, f"date={TODAY}") == [(bob.id, 300), (cyd.id, 200), (ada.id, 100)]
    assert nobody.get(f"/leaderboards/daily?date={TODAY}&around=ada&limit=1")["results"][0]["rank"] == 3
    assert board(nobody, "date=9999-12-31") == board(nobody, "date=0001-01-01") == []


@pytest.mark.parametrize("asked", ["daily?date=soon", "daily?period=week", "daily?size=5", f"score?date={TODAY}"])
def test_a_board_that_is_not_there_names_the_field(nobody, asked):
    assert list(nobody.get(f"/leaderboards/{asked}", "invalid")["errors"]) == [asked.split("?")[1].split("=")[0]]


def test_the_day_is_the_hosts_through_a_change_of_its_clocks(clock, settings, ada):
    settings.DAY_ZONE = zone = ZoneInfo("America/Los_Angeles")
    seen = []
    for day, hour in (9, 15), (10, 17), (11, 15):  # 10 March has 23 hours
        clock.move_to(datetime(2030, 3, day, hour, tzinfo=zone).astimezone(UTC))
        game = play(ada, 100 * day)
        assert board(ada) == board(ada, f"date=2030-03-{day:02}") == [(ada.id, 100 * day)]
        seen.append((game["daily"], game["day_ends_at"], ada.get("/me")["stats"]["daily_streak"]))
    assert seen == [
        ("2030-03-09", "2030-03-10T08:00:00.000Z", 1),
        ("2030-03-10", "2030-03-11T07:00:00.000Z", 2),
        ("2030-03-11", "2030-03-12T07:00:00.000Z", 3),
    ]
    assert ada.get("/config")["time_zone"] == "America/Los_Angeles"


@pytest.mark.parametrize(
    ("zone", "hour", "next_ends_at"),
    [("America/Los_Angeles", 1, "2030-01-05T08:00:00.000Z"), ("Pacific/Auckland", 20, "2030-01-04T11:00:00.000Z")],
)
def test_a_change_of_zone_repeats_no_day_and_cuts_none_short(clock, settings, ada, bob, zone, hour, next_ends_at):
    play(ada, 100)
    clock.move_to(MIDNIGHT + timedelta(hours=hour))
    hers = play(ada, 200, end=False)
    settings.DAY_ZONE = ZoneInfo(zone)  # where it is still 2 January, or already the 4th
    schedule.CHORES["end_daily_games"].run()
    his = play(bob, 300)
    assert daily(ada, 200) == hers
    assert [his[name] for name in ("daily", "day_ends_at", "seed")] == ["2030-01-03", hers["day_ends_at"], None]
    assert (board(ada), ada.get("/me")["stats"]["daily_streak"]) == ([(bob.id, 300)], 2)

    clock.move_to(MIDNIGHT + timedelta(1))
    next_game = play(ada, 400)
    assert (next_game["daily"], next_game["day_ends_at"]) == ("2030-01-04", next_ends_at)
    boards = [board(ada, f"date=2030-01-0{day}") for day in (2, 3, 4)]
    assert boards == [[(ada.id, 100)], [(bob.id, 300), (ada.id, 200)], [(ada.id, 400)]]
    assert ada.get("/me")["stats"]["daily_streak"] == 3


def test_a_streak_counts_days_with_a_move_and_lasts_through_the_next(clock, ada):
    streaks = []
    for does in (play, play, None, lambda player, _: daily(player), play):
        if does:
            does(ada, 100)
        streaks.append(ada.get("/users/ada")["stats"]["daily_streak"])
        clock.advance(DAY)
    assert streaks == [1, 2, 2, 0, 1]


def test_a_moderator_finds_it_hides_it_and_restores_it(clock, ada):
    game, moderator = play(ada, 777), Moderator()
    assert ">777<" in moderator.read("entry/?board=daily")
    clock.advance(DAY)
    moderator.force_login(moderator.user)
    assert ">777<" in moderator.read("entry/?board=daily&when=previous")
    assert "Daily game of 2 Jan 2030" in moderator.read(f"game/{game['id']}/change/")
    clock.advance(9 * DAY)
    moderator.force_login(moderator.user)
    moderator.do("hide", game["id"])
    assert board(ada, f"date={TODAY}") == []
    moderator.do("restore", game["id"])
    assert board(ada, f"date={TODAY}") == [(ada.id, 777)]


def test_adopting_keeps_both_games_of_a_day_and_ranks_the_accounts(clock, ada):
    guest = new_guest()
    usual = send_all(guest, guest.post("/games"), DIRECTIONS)
    play(guest, 100)
    clock.advance(DAY)
    hers, second = play(ada, 200), play(guest, 900)
    assert ada.post("/me/adopt", {"guest_token": guest.token})["stats"]["daily_streak"] == 2
    assert (board(ada, f"date={TODAY}"), board(ada), daily(ada, 200)) == ([(ada.id, 100)], [(ada.id, 200)], hers)
    assert ada.get(f"/games/{usual['id']}")["player"] == ada.id
    assert ada.get(f"/games/{second['id']}") == second | {"player": ada.id}


def test_a_guests_game_is_the_days_if_the_account_made_no_move(ada):
    guest, _ = new_guest(), daily(ada)
    game = play(guest, 900)
    ada.post("/me/adopt", {"guest_token": guest.token})
    assert (board(ada), daily(ada, 200)) == ([(ada.id, 900)], game | {"player": ada.id})
    assert len(ada.get("/games?daily=true")["results"]) == 1


def test_a_second_try_that_is_under_way_ends_unranked_and_secret(clock, ada):
    play(ada, 200)
    for guest in (new_guest(), new_guest()):
        second = play(guest, 900, end=False)
        ada.post("/me/adopt", {"guest_token": guest.token})
        kept = ada.get(f"/games/{second['id']}")
        assert (kept["status"], kept["score"], kept["seed"]) == ("finished", 900, None)
    clock.move_to(MIDNIGHT)
    assert ada.get(f"/games/{second['id']}")["seed"]
    assert board(ada, f"date={TODAY}") == [(ada.id, 200)]


def test_it_is_exported_and_deleted_with_its_account(clock, nobody):
    guest = new_guest()
    play(guest, 100)
    clock.advance(5 * DAY)
    export = guest.get("/me/export")
    assert (export["games"][0]["daily"], export["results"][0]["board"]) == (TODAY, "daily")
    guest.delete("/me")
    assert (board(nobody, f"date={TODAY}"), Game.objects.count()) == ([], 0)
