import pytest

from tests.support.scenes import invite_duel, quick_duel, start


@pytest.fixture
def ended(clock, ada, bob):
    """A quick duel that Bob has just won."""
    duel = quick_duel(ada, bob)
    start(clock, duel, ada, bob)
    return ada.post(f"/duels/{duel['id']}/resign")


@pytest.fixture
def rematch(ended):
    return f"/duels/{ended['id']}/rematch"


def column(duel, field):
    return [player[field] for player in duel["players"]]


def test_when_both_want_it_the_series_goes_on_with_a_new_seed(clock, ended, rematch, ada, bob):
    offered = ada.post(rematch)
    assert (column(offered, "wants_rematch"), offered["next"]) == ([True, False], None)
    agreed = bob.post(rematch)
    second = bob.get(f"/duels/{agreed['next']}")
    assert (second["status"], second["kind"], second["rated"]) == ("waiting", "quick", True)
    assert (second["previous"], column(second, "series_wins")) == (ended["id"], [0, 1])
    assert second["commitment"] != ended["commitment"]
    start(clock, second, ada, bob)
    assert column(bob.post(f"/duels/{second['id']}/resign"), "series_wins") == [1, 1]


def test_repeating_changes_nothing_more(rematch, ada, bob):
    assert ada.post(rematch) == ada.post(rematch)
    assert bob.post(rematch) == bob.post(rematch) == bob.delete(rematch)


def test_an_offer_can_be_withdrawn_and_made_again(rematch, ada, bob):
    ada.post(rematch)
    ada.delete(rematch)
    assert bob.post(rematch)["next"] is None
    assert ada.post(rematch)["next"]


def test_declining_is_for_good(rematch, ada, bob):
    ada.post(rematch)
    declined = bob.delete(rematch)
    assert (declined["rematch_declined_by"], declined["rematch_until"]) == (bob.id, None)
    ada.post(rematch, expect="duel_closed")
    bob.post(rematch, expect="duel_closed")


def test_it_closes_after_two_minutes(clock, ended, rematch, ada, bob):
    ada.post(rematch)
    clock.advance(120)
    bob.post(rematch, expect="duel_closed")
    assert bob.get(f"/duels/{ended['id']}")["rematch_until"] is None


def test_it_needs_a_finished_duel(clock, ada, bob):
    path = f"/duels/{invite_duel(ada, bob)['id']}"
    ada.post(f"{path}/rematch", expect="not_finished")
    ada.post(f"{path}/resign")
    ada.post(f"{path}/rematch", expect="duel_closed")


@pytest.mark.parametrize(
    "move_on",
    [lambda ada, cyd: ada.put("/queue"), invite_duel],
    ids=["queueing", "another duel"],
)
def test_moving_on_withdraws_an_offer(rematch, ada, bob, cyd, move_on):
    ada.post(rematch)
    move_on(ada, cyd)
    duel = bob.post(rematch)
    assert (column(duel, "wants_rematch"), duel["next"]) == ([False, True], None)


def test_a_player_in_another_duel_cannot_offer(rematch, ada, cyd):
    invite_duel(cyd, ada)
    ada.post(rematch, expect="player_busy")


@pytest.mark.parametrize("offered_first", [True, False])
def test_an_offer_to_a_player_who_has_gone_to_another_duel_closes(ended, rematch, ada, bob, cyd, offered_first):
    if offered_first:
        bob.post(rematch)
    invite_duel(ada, cyd)
    duel = bob.get(f"/duels/{ended['id']}") if offered_first else bob.post(rematch)
    assert (column(duel, "wants_rematch"), duel["rematch_until"]) == ([False, True], None)
    assert (duel["next"], duel["rematch_declined_by"]) == (None, None)
    assert bob.post(rematch)["version"] == duel["version"]
