"""Reading a replay's JSON."""

import json
import re
from typing import Any

from duel2048.engine.board import SIZES, Board, from_rows
from duel2048.engine.replay import Replay
from duel2048.engine.rules import Rules, goals_for, usual_rules
from duel2048.engine.tiles import MOST_AHEAD, OPENING_TILES, Spawn

FORMAT = 1
# Room for the longest game with its spawns, deeply indented and in UTF-16.
MOST_BYTES = 256 * 1024 * 1024

_NEEDED = ("format", "size", "commitment", "actions", "score", "board")


class Unreadable(ValueError):
    """This is not a replay that can be checked. The message is one line that says why."""


def read_replay(raw: bytes) -> Replay:
    """From a file's bytes, in UTF-8, UTF-16 or UTF-32."""
    if len(raw) > MOST_BYTES:
        raise Unreadable(f"it is larger than {MOST_BYTES >> 20} MiB, which no replay is")
    return replay_from(_parse(raw))


def replay_from(data: object) -> Replay:
    """From parsed JSON."""
    if not isinstance(data, dict):
        raise Unreadable(f"a replay is a JSON object, and this is {_shown(data)}")
    if "format" not in data and "code" in data and "status" in data:
        raise Unreadable(f"it is the server's error {_shown(data['code'])}, not a replay")
    if "format" in data and _whole(data["format"], "format") != FORMAT:
        raise Unreadable(f"it is in format {_shown(data['format'])}, and this version reads format {FORMAT}")
    if missing := [field for field in _NEEDED if field not in data]:
        raise Unreadable(f"it has no {', '.join(map(_shown, missing))}")
    if (size := _whole(data["size"], "size")) not in SIZES:
        raise Unreadable(f'"size" is {_shown(data["size"])}, and the rules know only {SIZES[0]} to {SIZES[-1]}')
    seed, spawns, actions = data.get("seed"), data.get("spawns"), _actions(data["actions"])
    if seed is None and spawns is None:
        raise Unreadable('it has neither a "seed" nor "spawns"')
    game = data.get("game", data.get("id"))  # as an export calls it
    return Replay(
        seed=None if seed is None else bytes.fromhex(_hex(seed, "seed")),
        commitment=_hex(data["commitment"], "commitment"),
        actions=actions,
        score=_whole(data["score"], "score"),
        board=_board(data["board"], size),
        in_duel=data.get("duel") is not None,
        spawns=None if spawns is None else _spawns(spawns, len(actions), size),
        rules=_rules(data.get("rules"), size),
        tiles_ahead=_tiles_ahead(data.get("tiles_ahead"), in_duel=data.get("duel") is not None),
        game=game if isinstance(game, str) and game.isprintable() else None,
    )


def _parse(raw: bytes) -> object:
    try:
        return json.loads(raw, object_pairs_hook=_object)
    except UnicodeDecodeError as error:
        cause = f"byte {error.start + 1} is not {error.encoding.upper()} text"
        raise Unreadable(f"{cause}; unpack the file if it is compressed, or save it as UTF-8") from None
    except json.JSONDecodeError as error:
        text = error.doc
        if not text.strip():
            raise Unreadable("it is empty") from None
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise Unreadable("its JSON is cut short") from None
        where = f"line {error.lineno}, column {error.colno}, at {_shown(text[error.pos : error.pos + 12])}"
        if error.msg == "Extra data":
            raise Unreadable(f"more follows its JSON ({where}); give one replay at a time") from None
        raise Unreadable(f"it is not valid JSON ({where})") from None
    except RecursionError:
        raise Unreadable("its JSON is nested too deeply") from None
    except Unreadable:
        raise
    except ValueError:
        raise Unreadable("it holds a number of thousands of digits") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Parsers disagree on which of two values wins, so a file could show one score and prove another."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Unreadable(f"it gives {_shown(name)} twice")
        fields[name] = value
    return fields


def _whole(value: object, field: str) -> int:
    # Some tools write every number as a float.
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise Unreadable(f'"{field}" holds {_shown(value)} where a whole number belongs')


def _hex(value: object, field: str) -> str:
    if not isinstance(value, str) or not re.fullmatch("[0-9a-fA-F]{64}", value.strip()):
        raise Unreadable(f'"{field}" must be 64 hex digits, not {_shown(value)}')
    return value.strip().lower()


def _actions(value: object) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise Unreadable(f'"actions" must be a list, not {_shown(value)}')
    for seq, action in enumerate(value, start=1):
        if not isinstance(action, str):
            raise Unreadable(f"action {seq} must be a word, not {_shown(action)}")
    return tuple(value)


def _rules(value: object, size: int) -> Rules:
    usual = usual_rules(size)
    if value is None:
        return usual
    if not isinstance(value, dict):
        raise Unreadable(f'"rules" must be an object, not {_shown(value)}')
    if _whole(value.get("size", size), "rules") != size:
        raise Unreadable(f'"size" is {size}, but in its "rules" it is {_shown(value["size"])}')
    if (goal := _whole(value.get("goal", usual.goal), "goal")) not in goals_for(size):
        raise Unreadable(f'"goal" is {_shown(goal)}, which no game of size {size} has')
    seconds = value.get("seconds")
    return Rules(size, goal, None if seconds is None else _whole(seconds, "seconds"))


def _tiles_ahead(value: object, *, in_duel: bool) -> int:
    number = 0 if value is None else _whole(value, "tiles_ahead")
    if not 0 <= number <= (MOST_AHEAD if in_duel else 0):
        raise Unreadable(f'"tiles_ahead" is {_shown(value)}; a duel tells 0 to {MOST_AHEAD}, and a solo game none')
    return number


def _board(value: object, size: int) -> Board:
    if not isinstance(value, list) or not all(isinstance(row, list) for row in value):
        raise Unreadable(f'"board" must be {size} lists of {size} numbers')
    if len(value) != size or any(len(row) != size for row in value):
        raise Unreadable(f"the board is wrong: a board has {size} rows of {size} cells")
    rows = [[_whole(cell, "board") for cell in row] for row in value]
    try:
        return from_rows(rows)
    except ValueError as error:
        raise Unreadable(f"the board is wrong: {str(error)[:60]}") from None


def _spawns(value: object, actions: int, size: int) -> tuple[Spawn | None, ...]:
    if not isinstance(value, list) or len(value) != OPENING_TILES + actions:
        raise Unreadable('"spawns" must list the two opening tiles, then a tile or null for each action')
    return tuple(None if entry is None else _spawn(entry, place, size) for place, entry in enumerate(value, 1))


def _spawn(entry: object, place: int, size: int) -> Spawn:
    if isinstance(entry, dict) and entry.keys() >= set(Spawn._fields):
        spawn = Spawn(*(_whole(entry[field], "spawns") for field in Spawn._fields))
        if 0 <= spawn.row < size and 0 <= spawn.col < size and spawn.value in (2, 4):
            return spawn
    raise Unreadable(f'entry {place} of "spawns" needs a row and a col from 0 to {size - 1}, and a value of 2 or 4')


def _shown(value: object) -> str:
    """Short, on one line and in ASCII, so that a file cannot write to the terminal."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value)
    return text if len(text) <= 72 else f"{text[:69]}..."
