from uuid import UUID

import pytest

from accounts.models import User
from duel2048.moderation.cases import raise_flag
from duel2048.moderation.models import Case
from tests.support.accounts import new_guest
from tests.support.boards import board, finish_solo


def flag(player, game=None, kind="luck", **more):
    return raise_flag(Case.Kind(kind), UUID(player.id), "Too lucky.", game_id=game and UUID(game["id"]), **more)


def told(player):
    return list(player.user.notices.order_by("kind").values_list("kind", "appealable"))


def test_a_flag_that_does_not_hold_changes_nothing(mo, ada):
    flag(ada, finish_solo(ada, 100))
    assert (board(), told(ada)) == ([("ada", 100)], [])


def test_a_held_player_is_off_the_boards_until_released_and_loses_nothing(mo, ada):
    case = flag(ada, finish_solo(ada, 100), holding=True)
    finish_solo(ada, 200)
    assert (board(), told(ada)) == ([], [("hold", True)])
    release = mo.do("release", ada.id)
    case.refresh_from_db()
    assert (board(), case.holding, case.closed) == ([("ada", 200)], False, False)
    assert told(ada) == [("hold", False), ("release", False)]
    assert flag(ada, holding=True) is None
    mo.do("reverse", release.id)
    assert board() == []


@pytest.mark.parametrize(
    ("act", "rows"), [("close", [("ada", 200)]), ("warn", [("ada", 200)]), ("hide", [("ada", 100)])]
)
def test_a_moderators_decision_ends_a_hold(mo, ada, act, rows):
    finish_solo(ada, 100)
    case = flag(ada, finish_solo(ada, 200), holding=True)
    mo.do(act, {"close": case.id, "warn": ada.id, "hide": case.game_id}[act])
    assert (board(), Case.objects.get().holding) == (rows, False)


@pytest.mark.parametrize("act", ["ban", "mark_bot"])
def test_no_hold_is_left_behind_an_act_that_is_reversed(mo, ada, act):
    flag(ada, finish_solo(ada, 100), holding=True)
    mo.do("reverse", mo.do(act, ada.id).id)
    assert board() == [("ada", 100)]


def test_a_player_is_held_while_any_case_holds(mo, ada):
    game = finish_solo(ada, 100)
    first, second = flag(ada, game, holding=True), flag(ada, game, "engine", holding=True)
    mo.do("close", first.id)
    assert (board(), told(ada)) == ([], [("hold", True)])
    mo.do("close", second.id)
    assert board() == [("ada", 100)]


def test_an_open_flag_is_not_repeated_but_comes_to_hold(mo, ada):
    first = flag(ada, finish_solo(ada, 100))
    assert flag(ada, finish_solo(ada, 200)) is None
    assert flag(ada, finish_solo(ada, 300), holding=True) == first == Case.objects.get(holding=True)


def test_a_flag_with_nothing_to_act_on_is_not_raised(mo, ada, bob, cyd):
    hidden, cleared = finish_solo(ada, 100), finish_solo(ada, 200)
    mo.do("close", flag(ada, cleared).id)
    mo.do("hide", hidden["id"]), mo.do("ban", bob.id), mo.do("mark_bot", cyd.id)
    assert [flag(ada, hidden), flag(ada, cleared), flag(bob), flag(cyd, kind="engine")] == [None] * 4


def test_a_hold_goes_along_when_the_guest_is_adopted(mo, ada):
    guest = new_guest()
    flag(guest, finish_solo(guest, 100), holding=True)
    ada.post("/me/adopt", {"guest_token": guest.token})
    assert (board(), told(ada), User.objects.get(id=guest.id).former_name) == ([], [("hold", True)], "")
    mo.do("release", ada.id)
    assert board() == [("ada", 100)]
