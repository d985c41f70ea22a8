import codecs
import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from duel2048 import cli
from duel2048.engine import replay_file, tiles
from duel2048.engine.board import SIZES, legal_slides, to_rows
from duel2048.engine.game import new_game, play
from duel2048.engine.rules import Rules
from tests.solo.model import Model
from tests.support.winning import SEED, winning_slides

ACTIONS = ["left", "left", "down", "right", "undo", "right", "up"]


def replay_of(actions=ACTIONS, *, secret=False):
    model = Model(SEED)
    spawns = [spawn._asdict() for spawn in tiles.opening(SEED)[1]]
    spawns += [model.play(action)["spawn"] for action in actions]
    shown = model.shown()
    replay = {"format": 1, "size": 4, "actions": list(actions), "seed": SEED.hex()}
    replay |= {field: shown[field] for field in ("commitment", "score", "board")}
    return replay | {"seed": None, "spawns": spawns} if secret else replay


GOOD = replay_of()
TEXT = json.dumps(GOOD)


@pytest.fixture
def verify(tmp_path, capsys):
    """Gives the exit status and the one line printed."""

    def run(content):
        path = tmp_path / "replay.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status = cli.main(["verify", str(path)])
        (line,) = "".join(capsys.readouterr()).splitlines()
        return status, line.replace(str(path), "FILE")

    return run


def test_a_sound_replay_passes(verify):
    status, line = verify(GOOD)
    assert status == 0
    assert f"score {GOOD['score']}," in line


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_a_replay_is_played_by_its_own_size_and_goal(verify, size, secret):
    game, actions, spawns = new_game(SEED, rules=Rules(size, 32)), [], tiles.opening(SEED, size)[1]
    while "continue" not in actions:
        actions.append("continue" if game.status == "paused" else legal_slides(game.board)[len(actions) % 2 - 1])
        game, step = play(game, actions[-1])
        spawns.append(step.spawn)
    replay = GOOD | {"size": size, "actions": actions, "score": game.score, "board": to_rows(game.board)}
    if secret:
        replay |= {"seed": None, "spawns": [spawn and spawn._asdict() for spawn in spawns]}
    assert verify(replay | {"rules": {"size": size, "goal": 32, "seconds": None}})[0] == 0
    assert "the game was not paused" in verify(replay)[1]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"commitment": "0" * 64}, "commitment"),
        ({"seed": "0" * 64}, "commitment"),
        ({"score": GOOD["score"] + 4}, "score"),
        ({"board": [[2048] * 4] * 4}, "board"),
        ({"board": [[3] * 4] * 4}, "board"),
        ({"actions": ["undo", *ACTIONS]}, "action 1"),
        ({"actions": [*ACTIONS, "continue"]}, "action 8"),
        ({"actions": ["left", "sideways\n\x1b"]}, "action 2"),
        ({"duel": "an id"}, "action 5"),
    ],
)
def test_it_names_what_is_wrong_and_nothing_else(verify, change, named):
    status, line = verify(GOOD | change)
    assert status == 1
    assert named in line
    assert [part for part in ("commitment", "action", "score", "board") if part in line] == named.split()[:1]


def test_a_win_must_be_continued(verify):
    won = winning_slides()
    assert verify(replay_of([*won, "continue", "left", "down"]))[0] == 0
    assert "paused" in verify(replay_of(won) | {"actions": [*won, "left"]})[1]


@pytest.mark.parametrize(("moves", "duel", "noted"), [(9, "d", True), (10, "d", False), (9, None, False)])
def test_it_says_when_a_duels_game_has_too_few_moves(verify, moves, duel, noted):
    status, line = verify(replay_of(winning_slides()[:moves]) | {"duel": duel})
    assert (status, "its duel was not played" in line) == (0, noted)


def test_a_duel_ends_at_2048(verify):
    won = replay_of(winning_slides()) | {"duel": "an id"}
    assert verify(won)[0] == 0
    assert "already over" in verify(won | {"actions": [*won["actions"], "left"]})[1]


def test_without_a_seed_the_tiles_are_not_yet_checked(verify):
    status, line = verify(replay_of(secret=True))
    assert status == 0
    assert "tiles are not yet checked" in line
    assert verify(replay_of(secret=True) | {"score": 99_999})[0] == 1


@pytest.mark.parametrize(
    ("place", "forge", "cause"),
    [
        (1, lambda spawns: spawns[0], "not empty"),
        (3, lambda spawns: None, "a tile is due"),
        (6, lambda spawns: spawns[0], "no tile is due"),
        (7, lambda spawns: spawns[7] | {"value": 6 - spawns[7]["value"]}, "before an undo"),
        (3, lambda spawns: spawns[3] | {"value": 1024}, "2 or 4"),
        (3, lambda spawns: spawns[3] | {"row": -1}, "from 0 to 3"),
    ],
)
def test_spawns_are_held_to_the_rules(verify, place, forge, cause):
    replay = replay_of(secret=True)
    replay["spawns"][place] = forge(replay["spawns"])
    status, line = verify(replay)
    assert status == 1
    assert cause in line


def test_spawns_beside_a_seed_must_be_that_seeds(verify):
    replay = replay_of(secret=True) | {"seed": SEED.hex()}
    assert verify(replay) == verify(GOOD)
    replay["spawns"][0]["value"] = 6 - replay["spawns"][0]["value"]
    assert "not the one that the seed gives" in verify(replay)[1]


SAVED_AS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: (text + "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "indented with crlf": lambda text: json.dumps(json.loads(text), indent="\t").replace("\n", "\r\n").encode(),
    "floats": lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
    "upper-case hex": lambda text: (
        text.replace(GOOD["seed"], GOOD["seed"].upper())
        .replace(GOOD["commitment"], GOOD["commitment"].upper())
        .encode()
    ),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("replay", [GOOD, GOOD | {"score": 1}], ids=["sound", "forged"])
def test_how_it_was_saved_does_not_change_the_answer(verify, save, replay):
    assert verify(save(json.dumps(replay))) == verify(replay)


UNREADABLE = {
    "empty": b" \r\n",
    "cut short": TEXT[:-1].encode(),
    "one replay at a time": (TEXT + TEXT).encode(),
    "line 1, column 2": b"{'format': 1}",
    'at "<!doctype': b"<!doctype html>",
    'at "HTTP/1.1': b"HTTP/1.1 200 OK\r\n\r\n" + TEXT.encode(),
    r'at "\ufeff': ("\ufeff" + TEXT).encode("utf-16"),
    r'at "\u001a': TEXT.encode() + b"\r\n\x1a",
    "unpack the file": gzip.compress(TEXT.encode()),
    "save it as UTF-8": TEXT.replace("{", '{"note": "déjà", ', 1).encode("cp1252"),
    "byte 1 is not UTF-8": bytes(range(128, 256)) + bytes(9) + b"x",
    "nested too deeply": b"[" * 100_000,
    "thousands of digits": b"9" * 10_000,
    '"score" twice': TEXT.replace("{", '{"score": 9, ', 1).encode(),
    "is a list": [GOOD],
    'error "not_finished"': {"status": 409, "code": "not_finished"},
    "format 2": {"format": 2},
    'no "board"': {field: value for field, value in GOOD.items() if field != "board"},
    '"size" is 9': GOOD | {"size": 9},
    "5 rows of 5": GOOD | {"size": 5},
    '"rules" must be an object': GOOD | {"rules": "classic"},
    'in its "rules" it is 5': GOOD | {"rules": {"size": 5}},
    '"goal" is 100': GOOD | {"rules": {"goal": 100}},
    "neither": GOOD | {"seed": None},
    "64 hex digits": GOOD | {"seed": "\ud800"},
    "holds true": GOOD | {"score": True},
    "holds NaN": GOOD | {"score": float("nan")},
    "must be a list": GOOD | {"actions": "left"},
    "must be a word": GOOD | {"actions": [["left"]]},
    "4 lists": GOOD | {"board": [0] * 16},
    "for each action": GOOD | {"spawns": []},
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_gets_one_line_with_the_cause(verify, cause):
    status, line = verify(UNREADABLE[cause])
    assert status == 1
    assert line.startswith("Cannot read FILE: ")
    assert cause in line


def test_a_file_over_the_limit_is_refused(verify, monkeypatch):
    monkeypatch.setattr(replay_file, "MOST_BYTES", 100)
    assert "larger than" in verify(GOOD)[1]


def test_a_missing_file_is_named(tmp_path, capsys):
    assert cli.main(["verify", str(tmp_path / "gone.json")]) == 1
    assert capsys.readouterr().err.endswith("gone.json: no such file or directory.\n")


def test_it_reads_standard_input_with_only_the_standard_library_and_bad_settings():
    command = [sys.executable, "-S", str(Path(cli.__file__).parents[1] / "manage.py"), "verify", "-"]
    run = subprocess.run(command, input=TEXT.encode("utf-16"), capture_output=True, env={"DATABASE_URL": "?"})
    assert (run.returncode, run.stdout[:3], run.stderr) == (0, b"OK:", b"")
