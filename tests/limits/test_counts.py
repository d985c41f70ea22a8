"""Limits on how many, each met at its edge. Those of accounts and solo games are tested beside them."""

import pytest

from duel2048.common.limits import LIMITS, RATES, Rate, allowance
from duel2048.common.limits.rates import network_of
from tests.support.scenes import invite_duel


def test_open_invites(ada):
    first, *_ = (ada.post("/invites") for _ in range(LIMITS.open_invites))
    ada.post("/invites", expect="limit_reached")
    ada.delete(f"/invites/{first['code']}")
    ada.post("/invites")


def test_actions_per_input(ada):
    game, most = ada.post("/games"), ["left"] * LIMITS.actions_per_input
    ada.send(game, *most, "left", expect="invalid")
    assert ada.send(game, *most)["game"]["seq"] == len(most)


def test_report_reason_chars(ada, bob):
    reason = "é" * LIMITS.report_reason_chars
    ada.post("/reports", {"user": bob.id, "reason": reason})
    ada.post("/reports", {"user": bob.id, "reason": f"{reason}."}, "invalid")


def test_a_rate_opens_again_when_it_said_it_would(clock, ada, bob):
    path, body = f"/duels/{invite_duel(ada, bob)['id']}/reactions", {"emoji": "👍"}
    for _ in range(RATES.reactions_per_account.count):
        ada.post(path, body)
    clock.advance(4)
    clock.advance(ada.post(path, body, "rate_limited")["retry_after_ms"] / 1000 - 0.002)
    ada.post(path, body, "rate_limited")
    bob.post(path, body)
    clock.advance(0.002)
    ada.post(path, body)


def test_an_allowance_gives_its_count_at_once_then_refills_evenly(monkeypatch):
    now = 1000.0
    monkeypatch.setattr(allowance, "time", type("Time", (), {"monotonic": lambda: now}))
    bucket = allowance.Allowance(Rate(4, 2))
    assert [bucket.spend() for _ in range(6)] == [0, 0, 0, 0, 500, 500]
    now += 0.5
    assert [bucket.spend() for _ in range(2)] == [0, 500]


def test_allowances_forget_the_subject_seen_longest_ago():
    buckets = allowance.Allowances(Rate(1, 3600), most=2)
    assert [bool(buckets.spend(subject)) for subject in "abacab"] == [False, False, True, False, True, False]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_what_counts_as_one_address(one, other, same):
    assert (network_of(one) == network_of(other)) is same
