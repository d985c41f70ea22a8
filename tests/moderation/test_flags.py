import random
from itertools import accumulate

import pytest

from duel2048.engine import game as engine
from duel2048.engine.board import legal_slides
from duel2048.games import store
from duel2048.games.log import Input
from duel2048.moderation.flagging import is_wanted, screen
from duel2048.moderation.models import Case
from duel2048.moderation.signs import timing
from leaderboard.models import Result
from tests.support.boards import board, finish_duel, rating_of

SEED = bytes(32)


def hand(count=3000, per_second=6):
    """A model of a quick player: uneven, with a pause now and then."""
    dice = random.Random(1)
    gaps = (dice.lognormvariate(0, 0.35) * 900 / per_second + 900 * (dice.random() < 0.01) for _ in range(count))
    return list(accumulate(gaps))


def machine(gap_ms, count=1000, jitter_ms=2):
    dice = random.Random(1)
    return [gap_ms * (number + 1) + dice.uniform(0, jitter_ms) for number in range(count)]


def in_batches(times, size):
    return [times[min(number - number % size + size, len(times)) - 1] for number in range(len(times))]


def on_a_timer(times, tick_ms):
    return [(ms // tick_ms + 1) * tick_ms for ms in times]


def stalled(times, start_ms, end_ms):
    return [end_ms + number % 2 if start_ms < ms < end_ms else ms for number, ms in enumerate(times)]


def found_in(times):
    moves = [Input(("left", "down")[number % 2], int(ms)) for number, ms in enumerate(sorted(times))]
    return [sign.__name__ for sign in (timing.too_fast, timing.too_regular) if sign(moves)]


HANDS = {
    "steady": hand(),
    "very quick": hand(per_second=11),
    "mashing": hand(220, per_second=25),
    "stalled for a minute": stalled(hand(), 100_000, 160_000),
    **{f"batches of {size}": in_batches(hand(), size) for size in (2, 10, 256)},
    **{f"sent every {tick} ms": on_a_timer(hand(), tick) for tick in (50, 100, 170, 250, 1000, 30_000)},
}


@pytest.mark.parametrize("name", HANDS)
def test_a_hand_is_not_flagged(name):
    assert found_in(HANDS[name]) == []


def test_a_held_key_is_not_too_regular():
    assert timing.too_regular([Input("left", 100 * number) for number in range(1000)]) is None


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (machine(2), ["too_fast"]),
        (machine(50), ["too_fast", "too_regular"]),
        (machine(250), ["too_regular"]),
        (in_batches(machine(10), 256), ["too_fast"]),
        ([3_600_000 + ms for ms in machine(2)], ["too_fast"]),
        (hand(500) + [200_000 + ms for ms in machine(400, 500)], ["too_regular"]),
    ],
)
def test_a_program_is_flagged(times, expected):
    assert found_in(times) == expected


@pytest.mark.parametrize(
    ("size", "times", "flagged"),
    [
        (3, hand(40, per_second=25), False),
        (3, machine(10, count=100), True),
        (5, hand(900, per_second=20), False),
        (5, machine(50, count=3000), True),
        (8, hand(20_000, per_second=20), False),
        (8, machine(10), True),
    ],
)
def test_mashing_the_keys_is_allowed_for_as_long_as_it_lasts_on_that_board(size, times, flagged):
    assert bool(timing.too_fast([Input("left", int(ms)) for ms in times], size)) == flagged


def test_a_program_is_flagged_on_a_large_board_by_its_own_moves(clock, ada):
    game = ada.post("/games", {"size": 8})
    ada.send(game, *["left", "down", "right", "up"] * 60, *["left"] * 16)  # the last are blocked
    ada.post(f"/games/{game['id']}/end")
    screen()
    assert [(report.kind, str(report.game_id)) for report in Case.objects.all()] == [("pace", game["id"])]


def long_game():
    """Over 200 moves on SEED: of many tries at keeping to a corner, the first that lasts."""
    for attempt in range(1000):
        dice, game, actions = random.Random(attempt), engine.new_game(SEED), []
        while game.status == "active":
            legal = legal_slides(game.board)
            actions.append(dice.choice([way for way in legal if way in ("left", "down")] or legal))
            game, _ = engine.play(game, actions[-1])
        if 210 < len(actions) <= 256:
            return actions
    raise AssertionError


@pytest.fixture
def race(monkeypatch, clock):
    """Plays a whole game in no time."""
    monkeypatch.setattr(store, "new_seed", lambda: SEED)
    actions = long_game()
    return lambda player: player.send(player.post("/games"), *actions)["game"]


def test_a_flag_gives_its_reason_and_punishes_nobody(mo, ada, race):
    game = race(ada)
    screen()
    flag = Case.objects.get()
    assert (flag.kind, flag.player, str(flag.game_id)) == ("pace", ada.user, game["id"])
    assert "Moves 1 to 201 arrived within 0.0 seconds" in mo.read("case/")
    assert (board(), ada.get("/me")["bot"]) == ([("ada", game["score"])], False)
    assert not Result.objects.filter(screened=False).exists()


def test_a_bot_may_be_fast(new_player, race):
    race(new_player(bot=True))
    screen()
    assert not Case.objects.exists()


def test_a_player_has_one_open_flag_at_a_time(mo, ada, race):
    race(ada)
    race(ada)
    screen()
    mo.do("close", Case.objects.get().id)
    race(ada)
    screen()
    assert Case.objects.count() == 2


def test_blocked_slides_are_not_moves(ada, clock, monkeypatch):
    monkeypatch.setattr(store, "new_seed", lambda: SEED)
    game, actions = ada.post("/games"), long_game()
    clock.advance(30)
    ada.send(game, *actions[:205])
    for _ in range(2):
        ada.send(game, *["left"] * 256)
    assert ada.post(f"/games/{game['id']}/end")["seq"] == 717
    screen()
    assert not Case.objects.exists()


def test_traded_wins_are_flagged_once(mo, ada, bob, clock):
    for pair in [(ada, bob), (bob, ada)] * 2:
        assert not Case.objects.exists()
        finish_duel(clock, *pair, moves=12)
        ratings = rating_of(ada), rating_of(bob)
        screen()
    flag = Case.objects.get()
    assert (flag.kind, flag.player, flag.partner) == ("trading", bob.user, ada.user)
    assert "This player won 2 of those, and the other account 2." in mo.read(f"case/{flag.id}/change/")
    assert (rating_of(ada), rating_of(bob)) == ratings
    mo.do("close", flag.id)
    finish_duel(clock, ada, bob, moves=12)
    screen()
    assert (Case.objects.count(), is_wanted()) == (1, False)


def test_rivals_who_play_their_duels_out_are_not_flagged(ada, bob, clock):
    for pair in [(ada, bob), (bob, ada)] * 3:
        finish_duel(clock, *pair, moves=400)
    screen()
    assert not Case.objects.exists()
