from datetime import timedelta
from uuid import uuid4

import pytest

from accounts.models import User
from duel2048.games.models import Game
from duel2048.gateway.models import OpenSocket, Process
from duel2048.lifecycle import clearing
from duel2048.lobby.models import Invite, Ticket
from tests.support.accounts import new_guest, register
from tests.support.scenes import invite_duel, start
from tests.support.winning import send_all, start_on, winning_slides

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest(clock):
    return new_guest()


@pytest.fixture
def clear_after(clock):
    def wait_and_clear(days):
        clock.advance(days * 86_400)
        clearing.clear()

    return wait_and_clear


def kept(player):
    return User.objects.filter(id=player.id, deleted=False).exists()


def test_an_idle_guest_is_cleared_after_90_days(guest, clear_after):
    guest.post(f"/games/{guest.post('/games')['id']}/end")
    clear_after(89)
    assert kept(guest)
    clear_after(2)
    assert not User.objects.exists()
    assert not Game.objects.exists()


def test_any_request_starts_the_period_again(guest, clear_after):
    for _ in range(3):
        clear_after(89)
        guest.get("/me")


def test_a_socket_that_stays_open_counts_as_use(clock, guest, clear_after):
    process = Process.objects.create(id=uuid4(), alive_until=clock.now() + timedelta(days=101))
    OpenSocket.objects.create(process=process, user_id=guest.id, address=uuid4())
    clear_after(100)
    clear_after(89)
    assert kept(guest)
    clear_after(2)
    assert not kept(guest)


def test_a_guest_who_came_once_and_left_a_game_is_cleared(guest, clear_after):
    send_all(guest, start_on(guest), winning_slides()[:200])
    clear_after(91)
    assert not User.objects.exists()
    assert not Game.objects.exists()


def test_a_move_starts_the_period_again_though_it_marks_no_token(clock, guest, clear_after):
    guest.post("/games")
    Game.objects.update(last_input_at=clock.now() + timedelta(days=50))
    clear_after(139)
    assert kept(guest)
    clear_after(2)
    assert not kept(guest)


def test_a_guest_on_a_board_is_kept(guest, clear_after):
    game = send_all(guest, start_on(guest), winning_slides()[:20])
    guest.post(f"/games/{game['id']}/end")
    clear_after(1000)
    assert kept(guest)


def test_time_under_a_ban_is_not_idleness(clock, guest, clear_after):
    User.objects.update(banned_until=clock.now() + timedelta(days=100))
    clear_after(101)
    guest.get("/me")


def test_a_registered_players_games_are_never_cleared(guest, clear_after):
    guest.post(f"/games/{guest.post('/games')['id']}/end")
    register("ada", guest)
    clear_after(10_000)
    assert len(guest.get("/games")["results"]) == 1


def test_a_guest_with_a_duel_is_kept(clock, guest, bob, clear_after):
    duel = invite_duel(guest, bob)
    start(clock, duel, guest, bob)
    guest.post(f"/duels/{duel['id']}/resign")
    clear_after(1000)
    assert len(guest.get("/duels")["results"]) == 1


def test_a_guest_who_returns_during_the_run_is_kept(guest, clear_after, monkeypatch):
    lock_accounts = clearing.lock_accounts
    monkeypatch.setattr(clearing, "lock_accounts", lambda ids: guest.get("/me") and lock_accounts(ids))
    clear_after(91)
    assert kept(guest)


def test_dead_tickets_and_invites_go(clock, ada, bob, clear_after):
    ada.put("/queue")
    code = ada.post("/invites")["code"]
    clear_after(0)
    assert Ticket.objects.exists()
    clear_after(7)
    assert (Ticket.objects.exists(), bob.get(f"/invites/{code}")["status"]) == (False, "expired")
    clear_after(2)
    assert not Invite.objects.exists()


def test_a_backlog_is_cleared_in_batches_and_a_run_stops_on_time(clock, clear_after, monkeypatch):
    for _ in range(5):
        new_guest()
    monkeypatch.setattr(clearing, "BATCH", 2)
    with monkeypatch.context() as patch:
        patch.setattr(clearing, "MOST_SECONDS", 0)
        clear_after(91)
    assert User.objects.count() == 5
    clear_after(0)
    assert User.objects.count() == 0
