from uuid import uuid4

import pytest

from duel2048.common.limits import RATES
from duel2048.moderation.models import Case
from tests.support.boards import finish_solo


def test_a_report_joins_the_queue_until_it_is_closed(mo, ada, bob):
    game = finish_solo(ada, 100)
    body = {"user": ada.id, "game": game["id"], "reason": "Far too fast."}
    report = bob.post("/reports", body, 201)
    assert report == body | {"id": report["id"], "created_at": "2030-01-02T12:00:00.000Z"}
    assert game["id"] in mo.read("case/")
    closing = mo.do("close", report["id"])
    assert "Far too fast." not in mo.read("case/")
    assert "Far too fast." in mo.read("case/?state=closed")
    mo.do("reverse", closing.id)
    assert "Far too fast." in mo.read("case/")


def test_a_repeat_is_the_same_report(ada, bob):
    body = {"user": ada.id, "game": None, "reason": "The name."}
    assert bob.post("/reports", body, 201) == bob.post("/reports", body, 201)


@pytest.mark.parametrize(
    "change",
    [{"user": str(uuid4())}, {"user": "ada"}, {"user": -1}, {"game": str(uuid4())}, {"reason": " "}]
    + [{"user": False}, {"game": True}]
    + [{"reason": text} for text in ("x" * 2001, ["no"])],
)
def test_a_bad_report_is_refused(ada, bob, change):
    refusal = bob.post("/reports", {"user": ada.id, "reason": "Cheats."} | change, "invalid")
    assert (list(refusal["errors"]), Case.objects.count()) == (list(change), 0)


def test_the_game_must_be_that_players(ada, bob):
    bob.post("/reports", {"user": ada.id, "game": bob.post("/games")["id"], "reason": "Cheats."}, "invalid")


def test_reports_need_a_token_and_are_limited(ada, bob, nobody):
    body = {"user": ada.id, "reason": "Cheats."}
    nobody.post("/reports", body, "unauthenticated")
    for _ in range(RATES.reports_per_account.count):
        bob.post("/reports", body)
    bob.post("/reports", body, "rate_limited")
