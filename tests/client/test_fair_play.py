"""What the client makes of the server's own replies about bans, outages and duels that were called off."""

from datetime import timedelta

import pytest

from accounts.models import FOR_GOOD
from duel2048.client import errors
from duel2048.client.decoding import decode, decode_refusal
from duel2048.client.values import Duel
from duel2048.client.wording import outcome
from duel2048.duels import interruptions
from tests.support.bans import ban
from tests.support.scenes import invite_duel, make_moves, quick_duel, start


@pytest.mark.parametrize("days", [2, None])
def test_a_ban_says_until_when_and_refuses_invites(clock, ada, bob, days):
    until = days and clock.now() + timedelta(days=days)
    ban(ada, until or FOR_GOOD)
    refusal = decode_refusal(ada.get("/me", expect="banned"))
    assert (type(refusal), refusal.until) == (errors.Banned, until)
    assert type(decode_refusal(bob.post("/invites", {"to": "ada"}, expect="not_accepting"))) is errors.NotAccepting


def test_an_interrupted_duel_says_so(clock, ada, bob):
    duel = invite_duel(ada, bob)
    start(clock, duel, ada, bob)
    interruptions.note_serving()
    clock.advance(30)
    ended = decode(bob.post(f"/duels/{duel['id']}/resign"), Duel)
    assert ended.interrupted
    assert outcome(ended) == "ada beat bob by resignation, 0 to 0. The server was late or down, so no rating changes."


def test_a_duel_that_was_not_played_says_so(clock, ada, bob):
    duel = quick_duel(ada, bob)
    start(clock, duel, ada, bob)
    make_moves(duel, ada)
    ended = decode(bob.post(f"/duels/{duel['id']}/resign"), Duel)
    assert (ended.played, ended.rated) == (False, False)
    assert outcome(ended).endswith(" to 0. Fewer than 10 moves came from bob, so no rating changes.")


def test_a_duel_that_the_server_missed_blames_no_player(clock, ada, bob):
    duel = quick_duel(ada, bob)
    interruptions.note_serving()
    clock.advance(30)
    assert outcome(decode(bob.get(f"/duels/{duel['id']}"), Duel)) == "Called off: the server was late or down."


def test_a_duel_that_was_called_off_says_by_whom(ada, bob):
    ended = decode(bob.post(f"/duels/{invite_duel(ada, bob)['id']}/resign"), Duel)
    assert (ended.aborted_by, outcome(ended)) == ((bob.id,), "Called off: bob left.")
