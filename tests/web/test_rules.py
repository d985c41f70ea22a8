"""The client's own slides, tiles and hashes, held to the engine's."""

import hashlib
import random

import pytest

from duel2048.engine import tiles
from duel2048.engine.board import DIRECTIONS, SIZES, slide, to_rows
from duel2048.engine.game import new_game, play
from duel2048.engine.rules import usual_rules


@pytest.fixture(scope="module")
def call(browser, embedded):
    page = browser.new_page(service_workers="block")
    page.goto(f"{embedded.url}/healthz")  # any page of this origin that never navigates by itself
    script = "async (data) => {{ const it = await import('/static/web/js/{}'); return {}; }}"
    return lambda module, expression, data: page.evaluate(script.format(module, expression), data)


def cells(board):
    return [value for row in to_rows(board) for value in row]


def random_replay(size):
    dice = random.Random(size)
    game = new_game(dice.randbytes(32), rules=usual_rules(size))
    actions, spawns, boards = [], tiles.opening(game.seed, size)[1], [cells(game.board)]
    while game.status == "active" and len(actions) < 400:
        actions.append("undo" if game.undos_left and dice.random() < 0.2 else dice.choice(DIRECTIONS))
        game, step = play(game, actions[-1])
        spawns.append(step.spawn)
        boards += [cells(game.board)] * step.moved
    replay = {
        "size": size,
        "seed": game.seed.hex(),
        "commitment": tiles.commitment(game.seed),
        "actions": actions,
        "times_ms": list(range(len(actions))),
        "score": game.score,
        "board": [list(row) for row in to_rows(game.board)],
    }
    return replay, [spawn and spawn._asdict() for spawn in spawns], boards


def test_slides_are_the_engines(call):
    dice = random.Random(1)
    powers = {size: [0, 0, 1, 1, 2, 3, min(size * size, 20)] for size in SIZES}
    cases = [(bytes(dice.choices(powers[size], k=size**2)), way) for size in SIZES for way in DIRECTIONS * 25]
    slid = call(
        "game/board.js",
        """data.map(([cells, way]) => {
             const size = Math.sqrt(cells.length);
             const { tiles, gained, moved } = it.slide(it.become([], cells), way, size);
             return [it.cellsOf(tiles, size), gained, moved];
           })""",
        [[cells(board), way] for board, way in cases],
    )
    for (board, way), seen in zip(cases, slid, strict=True):
        after, gained = slide(board, way)
        assert seen == [cells(after), gained, after != board]


def test_sha256_is_right_at_every_padding(call):
    messages = [bytes(range(length)) for length in range(130)]
    digests = call("lib/sha256.js", "data.map((bytes) => it.toHex(it.sha256(bytes)))", list(map(list, messages)))
    assert digests == [hashlib.sha256(message).hexdigest() for message in messages]


@pytest.mark.parametrize("size", SIZES)
def test_a_replay_shows_every_board_of_the_game_from_its_seed_or_its_spawns(call, size):
    replay, spawns, boards = random_replay(size)
    for given, check in (replay, "sound"), (replay | {"seed": None, "spawns": spawns}, "unchecked"):
        played = call("game/replay.js", "it.playOut(data, () => {})", given)
        assert ([frame["cells"] for frame in played["frames"]], played["check"]) == (boards, check)


@pytest.mark.parametrize("change", [{"score": 4}, {"commitment": "00" * 32}, {"board": [[2] * 4] * 4}])
def test_a_replay_that_does_not_add_up_is_called_so(call, change):
    assert call("game/replay.js", "it.playOut(data, () => {})", random_replay(4)[0] | change)["check"] == "unsound"


def test_a_reply_that_leaves_out_a_repeated_input_still_gives_the_servers_board(call):
    before = {"id": "game", "status": "active", "seq": 0, "board": [[2, 0, 0], [0, 0, 0], [0, 0, 0]]}
    after = before | {"seq": 2, "board": [[2, 0, 0], [0, 0, 0], [2, 0, 0]]}
    # The first input's reply was lost. The second's tile is where the board in hand has one.
    step = {"seq": 2, "action": "left", "spawn": {"row": 0, "col": 0, "value": 2}}
    drawn = call(
        "game/live-game.js",
        """[new it.LiveGame(data.before, new AbortController().signal)].flatMap((live) => {
             live.adopt(data.after, [data.step]);
             return live.view.tiles.map(({ cell }) => cell);
           })""",
        {"before": before, "after": after, "step": step},
    )
    assert sorted(drawn) == [0, 6]
