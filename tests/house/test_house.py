from collections import Counter
from contextlib import suppress
from itertools import cycle, pairwise
from uuid import UUID

import pytest
from django.db import transaction

from accounts.models import User
from duel2048 import schedule
from duel2048.common.errors import Refused
from duel2048.common.limits import Limits
from duel2048.duels import terms
from duel2048.duels.models import Seat
from duel2048.engine import house as engine_house
from duel2048.engine.house import MOVES_PER_SECOND
from duel2048.engine.modes import MODES
from duel2048.engine.replay import check
from duel2048.engine.replay_file import replay_from
from duel2048.engine.strategies import LEVELS
from duel2048.games import log
from duel2048.games.models import Game
from duel2048.house import room, starting
from duel2048.house.models import Origin
from tests.support.scenes import NEARLY_STUCK, NEARLY_WON, set_board, start


def begin(clock, player, **body):
    """The duel's path, and the player's game and the house's, as the countdown ends."""
    duel = player.post("/duels", body, expect=201)
    [game] = start(clock, duel, player)
    return f"/duels/{duel['id']}", game, {"id": duel["players"][1]["game"]}


def stored(game):
    return log.read(Game.objects.get(id=game["id"]))


def test_it_waits_for_the_caller_alone(clock, ada, nobody):
    assert nobody.get("/config")["house_levels"] == list(LEVELS)
    duel = ada.post("/duels", {"house": "strong"}, expect=201)
    mine, its = duel["players"]
    assert (duel["kind"], duel["status"], duel["rated"], duel["mode"]) == ("house", "waiting", False, "classic")
    assert (mine["ready"], mine["user"]["house"], mine["house_level"]) == (False, False, None)
    assert (its["ready"], its["house_level"], its["ghost_of"]) == (True, "strong", None)
    assert (its["user"]["username"], its["user"]["bot"], its["user"]["house"]) == ("house-strong", True, True)
    ada.post("/duels", {"house": "strong"}, expect="player_busy")

    clock.advance(19)
    assert ada.post(f"/duels/{duel['id']}/ready")["status"] == "active"
    clock.advance(10)
    assert nobody.get("/duels?live=true&mode=all")["results"] == []
    ada.get(f"/games/{its['game']}", expect="forbidden")


def test_a_caller_who_never_gets_ready_is_the_one_who_aborted(clock, ada):
    duel = ada.post("/duels", {"house": "casual"})
    clock.advance(20)
    ended = ada.get(f"/duels/{duel['id']}")
    assert (ended["reason"], ended["aborted_by"]) == ("no_show", [ada.id])


@pytest.mark.parametrize(
    ("body", "field"),
    [
        (None, "house"),
        ({"house": "grandmaster"}, "house"),
        ({"house": ["casual"]}, "house"),
        ({"house": "casual", "ghost": "0" * 32}, "house"),
        ({"house": "casual", "mode": "mini", "rules": {}}, "rules"),
        ({"house": "casual", "rules": {"size": 3, "goal": 2048}}, "rules.goal"),
        ({"house": "casual", "size": 5}, "size"),
        ({"ghost": "nonsense"}, "ghost"),
        ({"ghost": True}, "ghost"),
        ({"ghost": "0" * 32, "mode": "mini"}, "mode"),
    ],
)
def test_a_bad_body_names_its_field(ada, body, field):
    assert list(ada.post("/duels", body, expect="invalid")["errors"]) == [field]
    assert not Seat.objects.exists()


@pytest.mark.parametrize(("level", "mode"), list(zip(reversed(LEVELS), cycle(MODES))))
def test_its_replay_verifies_on_the_players_tiles(clock, ada, level, mode):
    path, game, its = begin(clock, ada, house=level, mode=mode)
    clock.advance(200)
    duel, replay = ada.get(path), ada.get(f"/games/{its['id']}/replay")
    assert duel["winner"] == replay["player"]["id"]
    assert (replay["commitment"], replay["rules"]) == (game["commitment"], game["rules"])
    assert check(replay_from(replay)) == []
    assert len(replay["actions"]) == duel["players"][1]["moves"] > 10
    assert replay["times_ms"][-1] < duel["rules"]["seconds"] * 1000


@pytest.mark.parametrize("level", LEVELS)
def test_its_pace_is_its_levels_and_uneven(clock, ada, level):
    path, _, its = begin(clock, ada, house=level, rules={"size": 6, "goal": 65536, "seconds": 3600})
    clock.advance(400 / MOVES_PER_SECOND[level])
    assert 340 < ada.get(path)["players"][1]["moves"] < 500
    gaps = [after.ms - before.ms for before, after in pairwise(stored(its))]
    assert max(gaps) > 4 * min(gaps) > 0


@pytest.mark.parametrize("level", ["beginner", "strong"])
def test_it_plays_the_same_game_however_late_it_is_caught_up(clock, ada, level):
    path, _, its = begin(clock, ada, house=level, rules={"seconds": 10})
    started = clock.now()
    with transaction.atomic():
        for _ in range(20):
            clock.advance(0.5)
            schedule.play_house()
        on_time = stored(its), ada.get(path)["players"]
        transaction.set_rollback(True)
    assert stored(its) == []
    clock.move_to(started)
    clock.advance(3600)
    players = ada.get(path)["players"]
    assert (stored(its), players) == on_time


def test_its_choice_does_not_depend_on_the_seed(clock, ada):
    _, _, its = begin(clock, ada, house="expert")
    clock.advance(5)
    firsts = set()
    for seed in range(8):
        with transaction.atomic():
            Game.objects.filter(id=its["id"]).update(seed=bytes([seed] * 32))
            schedule.play_house()
            firsts.add(stored(its)[0])
            transaction.set_rollback(True)
    assert len(firsts) == 1


def test_a_win_that_fell_due_first_beats_one_that_is_sent_later(clock, ada):
    path, game, its = begin(clock, ada, house="casual")
    set_board(game, NEARLY_WON)
    set_board(its, NEARLY_WON)
    clock.advance(30)
    ada.send(game, "left", seq=1, expect="game_over")
    duel = ada.get(path)
    assert (duel["reason"], duel["winner"]) == ("tile", duel["players"][1]["user"]["id"])


def test_it_stops_when_the_player_wins(clock, ada):
    path, game, its = begin(clock, ada, house="casual")
    set_board(game, NEARLY_WON)
    clock.advance(5)
    assert ada.send(game, "left")["game"]["won"]
    at_the_win = stored(its)
    clock.advance(5)
    schedule.play_house()
    assert ada.get(path)["winner"] == ada.id
    assert stored(its) == at_the_win != []


def test_the_schedule_ends_a_duel_whose_boards_are_both_stuck(clock, ada):
    _, game, its = begin(clock, ada, house="beginner", rules={"size": 4, "seconds": 3600})
    set_board(game, NEARLY_STUCK)
    assert ada.send(game, "left")["game"]["status"] == "finished"
    clock.advance(3000)
    schedule.play_house()
    assert Seat.objects.get(game_id=its["id"]).duel.reason == "stuck"


def test_moves_thought_of_before_a_resignation_are_not_stored_after_it(clock, ada, monkeypatch):
    path, _, its = begin(clock, ada, house="casual")
    slide, at_the_end = engine_house.slide, []

    def resign_while_it_thinks(*position):
        monkeypatch.setattr(engine_house, "slide", slide)
        clock.advance(-5)
        ada.post(f"{path}/resign")
        at_the_end.extend(stored(its))
        return slide(*position)

    clock.advance(10)
    monkeypatch.setattr(engine_house, "slide", resign_while_it_thinks)
    schedule.play_house()
    assert stored(its) == at_the_end != []


def test_it_accepts_a_rematch_at_once_on_new_tiles(clock, ada):
    path, game, _ = begin(clock, ada, house="casual", mode="big")
    ada.post(f"{path}/resign")
    again = ada.get(f"/duels/{ada.post(f'{path}/rematch')['next']}")
    its = again["players"][1]
    assert (again["kind"], again["mode"], again["status"]) == ("house", "big", "waiting")
    assert (its["house_level"], its["ready"], its["series_wins"]) == ("casual", True, 1)
    assert again["commitment"] != game["commitment"]


def test_entering_drops_a_ticket(clock, ada, bob):
    ada.put("/queue")
    ada.post("/duels", {"house": "casual"})
    assert bob.put("/queue")["status"] == "waiting"


def test_it_plays_many_at_once_up_to_the_limit(clock, monkeypatch, ada, bob, cyd, new_player):
    monkeypatch.setattr(room, "LIMITS", Limits(house_duels=2, house_duels_reserved=0))
    path, *_ = begin(clock, ada, house="casual")
    ada.post(f"{path}/resign")
    bobs, *_ = begin(clock, bob, house="casual")
    begin(clock, cyd, house="casual")
    new_player().post("/duels", {"house": "expert"}, expect="limit_reached")
    ada.post(f"{path}/rematch", expect="limit_reached")
    bob.post(f"{bobs}/resign")
    assert ada.post(f"{path}/rematch")["next"]


def test_one_address_gets_only_its_share_of_the_house(clock, monkeypatch, settings, ada, bob, cyd):
    monkeypatch.setattr(room, "LIMITS", Limits(house_duels_per_address=1))
    settings.RATE_LIMITS = True
    path, *_ = begin(clock, ada, house="casual")
    assert "your network" in bob.post("/duels", {"house": "casual"}, expect="limit_reached")["detail"]
    starting.play_house(UUID(cyd.get("/me")["id"]), "192.0.2.7", "casual", terms.choose())
    ada.post(f"{path}/resign")
    bobs, *_ = begin(clock, bob, house="casual")
    ada.post(f"{path}/rematch", expect="limit_reached")
    bob.post(f"{bobs}/resign")
    assert ada.post(f"{path}/rematch")["next"]
    bob.post(f"{bobs}/rematch", expect="limit_reached")

    clock.advance(room.ORIGIN_KEPT.total_seconds() + 1)
    room.forget_origins()
    assert Origin.objects.count() == 2


def test_a_few_addresses_cannot_take_the_last_seats(monkeypatch, settings, clock, new_player):
    monkeypatch.setattr(room, "LIMITS", Limits(house_duels=14, house_duels_per_address=3, house_duels_reserved=8))
    settings.RATE_LIMITS, seats = True, Counter()
    for address in range(5):
        for _ in range(3):
            with suppress(Refused):
                starting.play_house(UUID(new_player().id), f"192.0.2.{address}", "casual", terms.choose())
                seats[address] += 1
    assert list(seats.values()) == [3, 3, 2, 2, 2]
    new_player().post("/duels", {"house": "casual"}, expect=201)


@pytest.mark.parametrize(("house_duels", "ended"), [(2, ["resigned", None, None]), (6, [None] * 3)])
def test_a_crowded_house_ends_duels_that_were_left(clock, monkeypatch, ada, bob, cyd, house_duels, ended):
    duels = [begin(clock, each, house="beginner", rules={"size": 8, "seconds": 3600}) for each in (ada, bob, cyd)]
    monkeypatch.setattr(room, "LIMITS", Limits(house_duels=house_duels))
    Game.objects.filter(id=duels[2][1]["id"]).update(status="finished")  # stuck
    clock.advance(170)
    bob.send(duels[1][1], "left")
    clock.advance(20)
    schedule.do_chores()
    assert [ada.get(path)["reason"] for path, *_ in duels] == ended


def test_its_names_are_reserved_but_a_player_who_had_one_keeps_it(ada, nobody, new_player):
    nobody.post("/auth/register", {"username": "House_Expert", "password": "a long password"}, expect="invalid")
    earlier = new_player("house-casual")
    its = ada.post("/duels", {"house": "casual"})["players"][1]["user"]
    assert (its["username"], earlier.get("/me")["house"]) == ("house-casual-2", False)
    assert not User.objects.get(id=its["id"]).has_usable_password()
