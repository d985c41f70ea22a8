from contextlib import suppress
from functools import partial
from uuid import UUID

import pytest

from duel2048.moderation.acts import results
from duel2048.moderation.acts.log import NotDone, Warrant
from duel2048.moderation.flagging import screen
from duel2048.moderation.models import Act, Case
from tests.support.boards import board, finish_duel, finish_solo, rating_of
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def attempt(act, by, target, **fields):
    with suppress(NotDone):
        act(Warrant(by.user, "Cheating."), target, **fields)


def test_moderators_acting_at_once_give_points_back_once(mo, ada, bob, cyd, clock):
    duels = [UUID(finish_duel(clock, ada, victim)["id"]) for victim in (bob, cyd)]
    voids = [partial(attempt, results.set_voided, mo, duel, voided=True) for duel in duels]
    at_once(*[*voids, partial(attempt, results.refund_opponents, mo, ada.user.id)] * 2)
    assert [rating_of(player) for player in (ada, bob, cyd)] == [1500] * 3
    assert Act.objects.filter(kind="void").count() == 2


def test_a_result_that_arrives_during_a_hiding_is_kept(mo, ada):
    best = finish_solo(ada, 900)
    at_once(partial(attempt, results.set_hidden, mo, best["id"], hidden=True), partial(finish_solo, ada, 100))
    assert board() == [("ada", 100)]


def test_two_workers_raise_one_flag(ada, bob, clock):
    for _ in range(4):
        finish_duel(clock, ada, bob, moves=12)
    at_once(screen, screen)
    assert Case.objects.count() == 1
