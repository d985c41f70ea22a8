import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from uuid import UUID

import pytest
from django.db import connection, transaction

from duel2048 import schedule
from duel2048.duels import actions, results
from duel2048.duels.models import ListedResult
from duel2048.moderation.acts.results import set_voided
from tests.support.accounts import new_guest
from tests.support.bans import ban, warrant
from tests.support.players import Api
from tests.support.scenes import NEARLY_WON, invite_duel, quick_duel, set_board, start
from tests.support.threads import at_once


class Reader:
    def __init__(self):
        self.api = Api()
        self.cursor = self.api.get("/results")["cursor"]

    def read(self, limit=50):
        reply = self.api.get(f"/results?after={self.cursor}&limit={limit}")
        self.cursor = reply["cursor"]
        return reply["results"]

    def ids(self, limit=50):
        return [duel["id"] for duel in self.read(limit)]


@pytest.fixture
def reader(db):
    return Reader()


@pytest.fixture
def begin(clock, new_player):
    """Starts a quick duel. Gives its id, and a function that ends it."""

    def begin(first=None, second=None, **body):
        first, second = first or new_player(), second or new_player()
        first.put("/queue", body)
        clock.advance(6)  # whatever their ratings
        duel = second.put("/queue", body)["duel"]
        start(clock, duel, first, second)
        return duel["id"], lambda: actions.resign(UUID(duel["id"]), first.user.id)

    return begin


@pytest.fixture
def play(begin):
    def play(*players, **body):
        duel, end = begin(*players, **body)
        end()
        return duel

    return play


def test_a_reader_starts_at_the_present_and_gets_each_result_once(nobody, play):
    play()
    assert nobody.get("/results")["results"] == []
    reader = Reader()
    duels = [play(), play(mode="big"), play()]
    assert [reader.ids(2), reader.ids(2), reader.ids(2)] == [duels[:2], duels[2:], []]
    later = play()
    assert reader.ids() == [later]


def test_a_reader_can_go_on_from_any_result_of_a_page(nobody, reader, play):
    duels = [play() for _ in range(3)]
    page = nobody.get(f"/results?after={reader.cursor}")
    assert page["cursors"][-1] == page["cursor"]
    for count, reader.cursor in enumerate(page["cursors"], 1):
        assert reader.ids() == duels[count:]


def test_every_ending_of_a_listed_duel_is_a_result_and_no_other(clock, reader, ada, bob):
    ada.post(f"/duels/{quick_duel(ada, bob)['id']}/resign")
    clock.advance(60)
    for make in (lambda: invite_duel(ada, bob), lambda: ada.post("/duels", {"house": "beginner"})):
        duel = make()
        start(clock, duel, *([ada, bob] if duel["kind"] == "invite" else [ada]))
        assert ada.post(f"/duels/{duel['id']}/resign")["status"] == "finished"
    duel = quick_duel(ada, bob)
    game, _ = start(clock, duel, ada, bob)
    assert reader.read() == []

    set_board(game, NEARLY_WON)
    ada.send(game, "left")
    rematch = [player.post(f"/duels/{duel['id']}/rematch")["next"] for player in (ada, bob)][-1]
    start(clock, {"id": rematch}, ada, bob)
    clock.advance(180)
    schedule.settle_overdue()
    assert [(each["id"], each["reason"]) for each in reader.read()] == [(duel["id"], "tile"), (rematch, "time")]


def test_no_reader_is_given_a_board(reader, play, ada, bob):
    play(ada, bob, mode="big")
    for path in (f"/results?after={reader.cursor}", "/users/ada/duels"):
        assert [(duel["mode"], duel["game"]) for duel in ada.get(path)["results"]] == [("big", None)]


def test_moderation_and_deletion_change_a_result_but_neither_drop_nor_repeat_it(reader, play, begin, ada, bob):
    late, guest = Reader(), new_guest()
    duels = [play(ada, bob), play(guest, bob)]
    assert reader.ids() == duels
    set_voided(warrant(), UUID(duels[0]), voided=True)
    guest.delete("/me")
    resigned, _ = begin(ada, bob)
    ban(ada)
    assert reader.ids() == [resigned]
    voided, deserted, last = late.read()
    assert (voided["voided"], last["winner"]) == (True, bob.id)
    assert {side["user"]["username"] for side in deserted["players"]} == {None, "bob"}


def test_more_results_than_are_placed_at_once_keep_their_order(monkeypatch, reader, play):
    monkeypatch.setattr(results, "ASSIGNED_AT_ONCE", 2)
    duels = [play() for _ in range(5)]
    assert Reader().ids() == []
    assert reader.ids() == duels


def test_a_clock_that_is_set_back_loses_nothing(clock, reader, play):
    first = play()
    assert reader.ids() == [first]
    clock.advance(-3600)
    second = play()
    assert [reader.ids(), reader.ids()] == [[second], []]


@pytest.mark.parametrize("placed", [True, False], ids=["placed before the backup", "placed after it"])
@pytest.mark.parametrize("read", range(1, 5))
def test_a_reader_goes_on_after_a_restore_has_undone_results(clock, reader, play, begin, placed, read):
    kept = [play(), play()]
    undone, end = begin()
    if placed:
        results.assign_positions()
    with transaction.atomic():  # rolling back leaves the data as a backup taken here has it
        end()
        had = [*kept, undone, play()][:read]
        assert reader.ids(read) == had
        transaction.set_rollback(True)
    clock.advance(10)
    end()
    new = [undone, play(), play()]
    assert [*reader.ids(1), *reader.ids()] == [*kept[read:], *new]


@pytest.mark.parametrize("cursor", ["", "1", "next", f"-1.{'0' * 32}", f"{'f' * 15}.{'0' * 32}", f"{'f' * 20}.0"])
def test_what_is_not_a_cursor_is_refused(nobody, cursor):
    assert list(nobody.get(f"/results?after={cursor}", "invalid")["errors"]) == ["after"]


@contextmanager
def uncommitted(call):
    """Make the call on another connection, in a transaction that commits when the block ends."""
    done, leave = threading.Event(), threading.Event()

    def run():
        try:
            with transaction.atomic():
                call()
                done.set()
                leave.wait(60)
        finally:
            done.set()
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run)
        try:
            assert done.wait(60)
            yield
        finally:
            leave.set()
        running.result()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_endings_that_commit_out_of_order_each_come_once(clock, reader, begin):
    (first, end_first), (second, end_second), (third, end_third) = begin(), begin(), begin()
    with uncommitted(end_first):
        clock.advance(1)
        with uncommitted(end_second):
            clock.advance(1)
            end_third()
            assert reader.ids() == [third]
            newcomer = Reader()
        assert reader.ids() == [second]
    assert [reader.ids(), reader.ids(), newcomer.ids()] == [[first], [], [second, first]]
    assert list(map(str, ListedResult.objects.order_by("finished_us"))) == [first, second, third]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_readers_who_race_the_endings_all_get_one_order(begin):
    duels, ended = dict(begin() for _ in range(8)), []

    def end(duel):
        try:
            duels[duel]()
        finally:
            ended.append(duel)

    def follow(reader):
        seen = []
        while len(ended) < len(duels):
            seen += reader.ids(2)
        return seen + reader.ids()

    readers = [lambda reader=reader: follow(reader) for reader in (Reader(), Reader(), Reader())]
    first, second, third, *_ = at_once(*readers, *(lambda duel=duel: end(duel) for duel in duels))
    assert first == second == third
    assert sorted(first) == sorted(duels)


def test_a_players_list_has_their_listed_duels_newest_first(nobody, play, ada, bob, cyd):
    def ids(path):
        return [duel["id"] for duel in nobody.get(path)["results"]]

    with_bob, with_cyd, _ = play(ada, bob), play(cyd, ada, mode="mini"), play(bob, cyd)
    invite_duel(ada, bob)
    ban(cyd)
    assert ids("/users/ADA/duels") == [with_cyd, with_bob]
    assert ids(nobody.get("/users/ada/duels?limit=1")["next"]) == [with_bob]
    assert [ids(f"/users/ada/duels?against={name}") for name in ("Bob", "cyd", "ada")] == [[with_bob], [with_cyd], []]
    nobody.get("/users/nobody/duels", "not_found")
    nobody.get("/users/ada/duels?against=nobody", "not_found")
