from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import count
from uuid import uuid4

from duel2048.common.limits import reuse, shares
from duel2048.games import log
from tests.support.accounts import PASSWORD, new_guest


def numbering():
    numbers = count()
    return lambda: b"%d" % next(numbers)


def arriving():
    context = copy_context()
    context.run(shares.BILL.set, shares.Bill())
    return context


def test_readers_at_once_share_one_reply():
    key, work_out = uuid4(), numbering()
    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(lambda _: reuse.once(key, work_out), range(50))) == {b"0"}


def test_a_reply_that_changes_is_shared_only_with_those_who_had_arrived():
    key, work_out = uuid4(), numbering()
    first, second = arriving(), arriving()
    assert first.run(reuse.once_for_all_waiting, key, work_out) == b"0"
    assert second.run(reuse.once_for_all_waiting, key, work_out) == b"0"
    assert arriving().run(reuse.once_for_all_waiting, key, work_out) == b"1"


def test_what_is_kept_is_bounded(monkeypatch):
    monkeypatch.setattr(reuse, "KEPT_BYTES", 2)
    keys, work_out = [uuid4() for _ in range(3)], numbering()
    assert [reuse.once(key, work_out) for key in (*keys, keys[2], keys[0])] == [b"0", b"1", b"2", b"2", b"3"]


def test_a_replay_is_worked_out_once_and_follows_its_players_name(nobody, monkeypatch):
    guest = new_guest()
    path = f"/games/{guest.post('/games')['id']}"
    guest.post(f"{path}/inputs", {"seq": 1, "actions": ["left", "down"]})
    guest.post(f"{path}/end")
    reads, read = [], log.read
    monkeypatch.setattr(log, "read", lambda row: reads.append(row) or read(row))
    assert nobody.get(f"{path}/replay") == guest.get(f"{path}/replay")
    assert len(reads) == 1
    guest.post("/auth/register", {"username": "dora", "password": PASSWORD})
    assert nobody.get(f"{path}/replay")["player"]["username"] == "dora"
