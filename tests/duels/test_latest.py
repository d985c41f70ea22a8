from uuid import uuid4

from duel2048.duels.reading import latest_duels
from tests.support.scenes import invite_duel


def latest(*user_ids, wait):
    return [two and tuple(each and str(each.duel.id) for each in two) for two in latest_duels(user_ids, wait=wait)]


def test_many_accounts_duels_are_read_together(clock, ada, bob, cyd, django_assert_num_queries):
    ended = []
    for host in (cyd, bob, bob):
        ended.append(ada.post(f"/duels/{invite_duel(host, ada)['id']}/resign")["id"])
        clock.advance(1)
    unfinished = invite_duel(ada, bob)["id"]
    with django_assert_num_queries(2):
        found = latest(ada.user.id, cyd.user.id, uuid4(), ada.user.id, wait=False)
    assert found == [(unfinished, ended[2]), (None, ended[0]), (None, None), (unfinished, ended[2])]


def test_an_overdue_duel_is_settled_only_by_a_read_that_may_wait(clock, ada, bob, cyd):
    duel = invite_duel(ada, bob)["id"]
    clock.advance(3600)
    assert latest(ada.user.id, cyd.user.id, wait=False) == [None, (None, None)]
    assert latest(ada.user.id, wait=True) == latest(bob.user.id, wait=False) == [(None, duel)]
