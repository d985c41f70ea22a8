"""The server's lateness is never a player's fault."""

from datetime import timedelta

import pytest

from duel2048.common.limits.lateness import ARRIVED_AT, LateSpells
from duel2048.common.limits.load import Backlog
from duel2048.duels import interruptions
from duel2048.duels.models import Seat
from tests.support.scenes import make_moves, quick_duel, start


@pytest.fixture
def serve(clock):
    """Lets time pass with a server running, whose moves wait so many seconds."""
    spells = LateSpells()

    def run(seconds, wait=0, for_moves=True):
        for _ in range(seconds):
            for _ in range(4):
                clock.advance(0.25)
                spells.record(timedelta(seconds=wait), clock.now(), for_moves=for_moves)
            interruptions.note_serving(late := spells.to_store())
            spells.stored(late)

    return run


@pytest.fixture
def waiting(settings, serve, ada, bob):
    settings.DUEL_SECONDS = 30
    serve(1)
    return quick_duel(ada, bob)


@pytest.fixture
def path(waiting):
    return f"/duels/{waiting['id']}"


@pytest.fixture
def under_way(serve, waiting, path, ada, bob):
    """Both sent the same moves, and only Ada's last were stored."""
    ada.post(f"{path}/ready"), bob.post(f"{path}/ready")
    serve(3)
    make_moves(waiting, ada, moves=16)
    make_moves(waiting, bob)


def ready_that_waited(clock, player, path, seconds):
    arrival = ARRIVED_AT.set(clock.now() - timedelta(seconds=seconds))
    try:
        return player.post(f"{path}/ready")
    finally:
        ARRIVED_AT.reset(arrival)


@pytest.mark.parametrize(
    ("course", "interrupted"),
    [
        ([(30, 0.1)], False),
        ([(5, 0), (9, 0.3), (16, 0)], False),
        ([(5, 0), (11, 0.3), (14, 0)], True),
        ([(6, 0.3), (5, 0), (6, 0.3), (13, 0)], True),
        ([(27, 0), (3, 0.3)], True),
        ([(29, 0), (5, 0.3)], False),
        ([(24, 0), (4, 0.3), (2, 0)], False),
    ],
    ids=["slow", "9 s", "11 s", "12 s in all", "the last 3 s", "the last second", "over before the end"],
)
def test_lateness_that_could_change_the_result_moves_no_rating(serve, path, under_way, ada, course, interrupted):
    for seconds, wait in course:
        serve(seconds, wait)
    duel = ada.get(path)
    assert (duel["reason"], duel["played"]) == ("time", True)
    assert (duel["interrupted"], duel["rated"]) == (interrupted, not interrupted)
    assert (duel["players"][0]["rating_change"] is None) == interrupted


def test_a_line_in_which_no_move_waits_interrupts_nothing(serve, path, under_way, ada):
    serve(30, 5, for_moves=False)
    duel = ada.get(path)
    assert (duel["reason"], duel["interrupted"], duel["rated"]) == ("time", False, True)


def test_it_excuses_a_player_who_was_not_ready(serve, path, ada):
    ada.post(f"{path}/ready")
    serve(20, 5, for_moves=False)
    duel = ada.get(path)
    assert (duel["reason"], duel["aborted_by"]) == ("no_show", [])


@pytest.mark.parametrize(
    ("read_after", "answered_after", "waited"),
    [(0, 0.3, 2), (0.05, 0.3, 0), (0, 0.05, 0)],
    ids=["the server is too slow", "it keeps up with this player", "the client floods"],
)
def test_moves_that_pile_up_on_a_socket_count_as_waiting(read_after, answered_after, waited):
    backlog = Backlog()
    for _ in range(11):
        backlog.read_after(read_after)
        last = backlog.answered_after(answered_after)
    assert last == pytest.approx(waited)


def test_lateness_is_taken_to_go_on_while_the_next_note_is_late_too(clock, serve, path, under_way, ada):
    serve(26)
    serve(2, 0.3)
    clock.advance(2)
    assert ada.get(path)["interrupted"]


def test_players_are_told_once_the_server_has_caught_up(serve, path, under_way, ada):
    serve(11, 1)
    serve(1)
    duel = ada.get(path)
    assert (duel["status"], duel["interrupted"], duel["rated"]) == ("active", True, False)


def test_a_stall_that_is_also_an_outage_counts_once(clock, serve, path, under_way, ada):
    serve(2)
    clock.advance(7)
    serve(1, 7.25)
    serve(20)
    assert not ada.get(path)["interrupted"]


@pytest.mark.parametrize(("down_for", "interrupted"), [(6, True), (4, True), (2, False)])
def test_an_outage_at_the_end_interrupts(clock, serve, path, under_way, ada, down_for, interrupted):
    serve(30 - down_for)
    clock.advance(down_for)
    assert ada.get(path)["interrupted"] == interrupted


def test_too_few_moves_on_a_late_server_are_nobodys_fault(clock, serve, waiting, path, ada, bob):
    start(clock, waiting, ada, bob)
    serve(30, 5)
    assert (ada.get(path)["played"], set(Seat.objects.values_list("part", flat=True))) == (False, {"neither"})


@pytest.mark.parametrize(
    ("course", "blamed"),
    [
        ([(20, 0)], True),
        ([(1, 0.3), (19, 0)], True),
        ([(19, 0), (1, 0.3)], False),
        ([(10, 1), (10, 0)], False),
        ([(14, 0), (6, None)], False),
    ],
    ids=["on time", "briefly late", "late at the deadline", "late to tell", "down"],
)
def test_nobody_is_blamed_for_a_duel_that_the_server_missed(clock, serve, path, ada, bob, course, blamed):
    ada.post(f"{path}/ready")
    for seconds, wait in course:
        clock.advance(seconds) if wait is None else serve(seconds, wait)
    duel = ada.get(path)
    assert (duel["reason"], duel["aborted_by"]) == ("no_show", [bob.id] if blamed else [])
    assert set(Seat.objects.values_list("part", flat=True)) == ({"done", "failed"} if blamed else {"neither"})


def test_leaving_a_late_server_is_still_leaving(serve, path, ada):
    serve(5, 1)
    assert ada.post(f"{path}/resign")["aborted_by"] == [ada.id]


def test_readiness_that_arrived_in_time_starts_the_duel(clock, serve, path, ada, bob):
    serve(21)
    ready_that_waited(clock, ada, path, 2)
    assert ready_that_waited(clock, bob, path, 1.5)["status"] == "active"


def test_readiness_that_arrived_late_does_not(clock, serve, path, ada, bob):
    ada.post(f"{path}/ready")
    serve(21)
    assert ready_that_waited(clock, bob, path, 0.5)["aborted_by"] == [bob.id]


@pytest.mark.parametrize("other_was_ready", [True, False])
def test_readiness_that_the_ending_overtook_takes_the_blame_away(clock, serve, path, ada, bob, other_was_ready):
    if other_was_ready:
        ada.post(f"{path}/ready")
    serve(20)
    ended = ada.get(path)
    assert bob.id in ended["aborted_by"]
    duel = ready_that_waited(clock, bob, path, 0.1)
    assert (duel["status"], duel["version"]) == ("aborted", ended["version"] + 1)
    assert duel["aborted_by"] == ([] if other_was_ready else [ada.id])
    parts = dict(Seat.objects.values_list("user__username", "part"))
    assert parts == ({"ada": "neither", "bob": "neither"} if other_was_ready else {"ada": "failed", "bob": "done"})
