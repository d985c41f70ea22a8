"""A kind of duel that `duels` has never heard of."""

from uuid import UUID

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction

from accounts.locking import lock_accounts
from accounts.models import User
from duel2048.common import clock as time
from duel2048.duels import actions, kinds, terms
from duel2048.duels.creating import Entrant
from duel2048.duels.kinds import Kind
from duel2048.lobby.entering import enter
from tests.support.boards import board
from tests.support.scenes import mark_played


class Lesson(Kind[str]):
    def read_details(self, duels):
        return ["Teacher" for _ in duels]

    def show(self, seated, shape, reader):
        shape.players[0].nickname = self.details_of(seated)

    def ended(self, duels):
        for seated in duels:
            if seated.duel.reason == "resigned":
                raise ZeroDivisionError
            User.objects.filter(id=seated.duel.winner_id).update(email="passed@example.com")


@pytest.fixture
def lesson(clock, ada, bob, monkeypatch):
    # The published description knows only the kinds that we ship.
    monkeypatch.setattr("tests.support.players.check_reply", lambda *reply: None)
    kind = kinds.register(Lesson(name="lesson", listed=True, rematch="never"))
    with transaction.atomic():
        lock_accounts([ada.user.id, bob.user.id])
        (seated,) = enter([(Entrant(ada.user), Entrant(bob.user))], kind, terms.choose(), time.now())
    for player in (ada, bob):
        player.post(f"/duels/{seated.duel.id}/ready")
    clock.advance(4)
    yield f"/duels/{seated.duel.id}"
    kinds.unregister(kind)


def test_it_is_played_to_its_end_by_its_own_rules(clock, lesson, ada, bob):
    cursor, game = ada.get("/results")["cursor"], bob.get(lesson)["game"]
    for seq in range(0, 16, 4):
        bob.post(f"/games/{game['id']}/inputs", {"seq": seq + 1, "actions": ["left", "down", "right", "up"]})
    mark_played(bob.get(lesson))
    clock.advance(180)

    duel = ada.get(lesson)
    assert (duel["kind"], duel["reason"], duel["winner"], duel["rated"]) == ("lesson", "time", bob.id, False)
    assert [player["nickname"] for player in duel["players"]] == ["Teacher", None]
    assert User.objects.get(email="passed@example.com") == bob.user
    assert [each["id"] for each in ada.get(f"/results?after={cursor}")["results"]] == [duel["id"]]
    assert [each["id"] for each in ada.get("/users/bob/duels")["results"]] == [duel["id"]]
    assert board("duel-score") == []
    ada.post(f"{lesson}/rematch", expect="duel_closed")


def test_a_hook_that_fails_takes_the_whole_ending_back(lesson, ada):
    with pytest.raises(ZeroDivisionError):
        actions.resign(UUID(ada.get(lesson)["id"]), ada.user.id)
    assert ada.get(lesson)["status"] == "active"


def test_two_kinds_cannot_share_a_name():
    with pytest.raises(ImproperlyConfigured):
        kinds.register(Kind(name="quick"))
