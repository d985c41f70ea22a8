"""From a finished game to a case."""

import pytest

from accounts import addresses, tokens
from accounts.models import Address, User
from duel2048 import schedule
from duel2048.common.limits import load
from duel2048.engine.board import DIRECTIONS, legal_slides
from duel2048.engine.game import new_game, play
from duel2048.games import store
from duel2048.games.models import Game
from duel2048.moderation import flagging, screening_games
from duel2048.moderation.cases import raise_flag
from duel2048.moderation.models import Case, ScreenedGame
from tests.support import arenas
from tests.support.boards import board, finish_duel, meet
from tests.support.cheats import SEED, slides_of
from tests.support.players import Api
from tests.support.scenes import invite_duel, make_moves, start
from tools.cheats.playing import Person, Program, Seer

GOOD = Person("master", 0.2)
SEER = Seer(1, by_network=True)


@pytest.fixture(autouse=True)
def _same_tiles(db, monkeypatch):
    monkeypatch.setattr(store, "new_seed", lambda: SEED)


@pytest.fixture
def send(clock):
    def at_a_hands_pace(player, game, slides):
        for first in range(0, len(slides), 200):
            clock.advance(30)
            assert player.send(game, *slides[first : first + 200])["stopped"] is None

    return at_a_hands_pace


@pytest.fixture
def solo(send):
    def play_alone(player, slides, *, end=True, **wanted):
        send(player, game := player.post("/games", wanted), slides)
        return player.post(f"/games/{game['id']}/end") if end else game

    return play_alone


def flags():
    flagging.screen()
    assert not flagging.is_wanted()
    return [(case.kind, case.player.username, case.holding) for case in Case.objects.order_by("created_at")]


def test_a_program_is_held_off_the_boards_unless_it_is_a_bot(solo, ada, bob, new_player):
    for player, style in [(ada, Program("master")), (bob, GOOD), (new_player(bot=True), Program("master"))]:
        solo(player, slides_of(style, 300))
    assert flags() == [("engine", "ada", True)]
    assert [name for name, _ in board()] == ["bob"]


def test_undoing_hides_no_program_and_is_not_luck(solo, ada, bob):
    slides = slides_of(Program("master"), 300)
    solo(ada, [action for way in slides for action in (way, "undo", way)])
    solo(bob, slides_of(SEER, 600))
    assert flags() == [("engine", "ada", True)]


@pytest.mark.parametrize(("by_invite", "expected"), [(False, [("luck", "ada", True)]), (True, [])])
def test_luck_is_looked_for_where_something_is_at_stake(clock, send, ada, bob, by_invite, expected):
    duel = invite_duel(ada, bob) if by_invite else meet(clock, ada, bob)
    send(ada, start(clock, duel, ada, bob)[0], slides_of(SEER, 600))
    bob.post(f"/duels/{duel['id']}/resign")
    assert flags() == expected


def test_luck_is_pooled_and_a_closed_case_starts_the_count_again(mo, clock, send, ada, bob):
    def duel():
        send(ada, start(clock, made := meet(clock, ada, bob), ada, bob)[0], slides_of(SEER, 120))
        ada.post(f"/duels/{made['id']}/resign")
        clock.advance(120)
        return flags()

    assert duel() == []
    assert any(duel() for _ in range(5))
    mo.do("close", Case.objects.get(kind="luck").id)
    assert len(duel()) == 1


@pytest.mark.parametrize("scout_ends_first", [True, False])
def test_the_later_of_two_like_daily_games_is_the_copy(mo, solo, ada, bob, cyd, scout_ends_first):
    line, game, padded = slides_of(GOOD, 200), new_game(SEED), []
    for direction in line:
        padded += [*(way for way in DIRECTIONS if way not in legal_slides(game.board)), direction]
        game = play(game, direction)[0]
    scouted = solo(bob, line, daily=True, end=scout_ends_first)
    solo(cyd, slides_of(GOOD, 200, lot=1), daily=True)
    copy = solo(ada, padded, daily=True)
    flagging.screen()
    bob.post(f"/games/{scouted['id']}/end")
    assert flags() == [("copied", "ada", False)]
    [case] = Api(tokens.issue(mo.user)[1]).get("/moderation/cases")["results"]
    assert (case["game"], case["earlier_game"]) == (copy["id"], scouted["id"])


def test_farming_is_flagged_once(mo, clock, ada, new_player):
    def feed():
        duel = meet(clock, ada, loser := new_player())
        start(clock, duel, ada, loser)
        clock.advance(10)
        make_moves(duel, ada, loser)
        loser.post(f"/duels/{duel['id']}/resign")
        return flags()

    assert [feed() for _ in range(6)] == [[]] * 5 + [[("farming", "ada", False)]]
    assert Case.objects.get().reason.startswith("6 of this player's 6 wins in rated duels, worth")
    mo.do("close", Case.objects.get().id)
    assert len(feed()) == 1


def test_timing_is_screened_in_an_arena(clock, ada, bob):
    arena = arenas.create(ada)
    arenas.join(arena, ada, bob)
    arenas.sweep(clock)
    duel = arenas.join(arena, ada)[0]["duel"]
    game = start(clock, duel, ada, bob)[0]
    clock.advance(2)
    for first in range(0, 800, 40):  # at the 20 moves a second that the pace rule allows
        assert ada.send(game, *slides_of(GOOD, 800)[first : first + 40])["stopped"] is None
        clock.advance(2)
    bob.post(f"/duels/{duel['id']}/resign")
    assert flags() == [("pace", "ada", False)]


def test_short_duels_are_screened_together_and_their_games_are_not_read(
    clock, new_player, django_assert_max_num_queries
):
    for _ in range(8):
        finish_duel(clock, new_player(), new_player(), scores=(100, 100), moves=10)
    with django_assert_max_num_queries(7):
        flagging.screen()
    assert not flagging.is_wanted()


def test_screening_waits_while_a_server_is_full(clock, solo, ada):
    solo(ada, slides_of(GOOD, 20))
    load.say_full()
    schedule.analyse_games()
    assert flagging.is_wanted()
    clock.advance(2)
    schedule.analyse_games()
    assert not flagging.is_wanted()


def test_a_game_that_cannot_be_screened_holds_up_no_other(solo, ada, bob):
    Game.objects.filter(id=solo(bob, slides_of(GOOD, 30))["id"]).update(tail=b"\xff" * 30)
    solo(ada, slides_of(Program("master"), 300))
    with pytest.raises(IndexError):
        flagging.screen()
    assert flags() == [("engine", "ada", True)]


def test_what_screening_keeps_lapses(clock, solo, ada):
    solo(ada, slides_of(GOOD, 30), daily=True)
    flagging.screen()
    for days, kept in [(29, 1), (2, 0)]:
        clock.advance(days * 86400)
        screening_games.forget_old_games()
        addresses.forget_old()
        assert (ScreenedGame.objects.count(), Address.objects.count()) == (kept, kept)


def test_a_shared_address_is_shown_and_is_no_flag(mo, ada, bob, cyd):
    Api(ada.token, "192.0.2.1").post("/games")
    Api(bob.token, "192.0.2.1").put("/queue")
    Api(cyd.token, "192.0.2.2").post("/games", {"daily": True})
    assert flags() == []
    page = mo.read(f"case/{raise_flag(Case.Kind.FARMING, ada.user.id, 'Wins.').id}/change/")
    related = page.partition('id="related"')[2]
    assert ("bob" in related, "cyd" in related, "192.0.2" in page) == (True, False, False)
    assert ada.get("/me/export")["addresses"] == [{"day": "2030-01-02"}]


def test_addresses_go_along_in_an_adoption(clock, ada, new_player):
    guest = new_player(guest=True)
    for player, address in [(ada, "192.0.2.1"), (guest, "192.0.2.1"), (guest, "192.0.2.2")]:
        Api(player.token, address).post("/games")
    ada.post("/me/adopt", {"guest_token": guest.token})
    assert list(Address.objects.values_list("user", flat=True)) == [ada.user.id] * 2


@pytest.mark.parametrize("held", [False, True])
def test_deletion_keeps_addresses_only_of_one_whom_moderators_must_know_again(new_player, held):
    guest = new_player(guest=True)
    guest.post("/games")
    User.objects.filter(id=guest.id).update(held=held)
    guest.delete("/me")
    assert Address.objects.count() == held
