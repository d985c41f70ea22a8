"""The examples: one story of two players, whose boards the engine really plays. Tests hold each to its schema."""

from typing import Any

import msgspec

from duel2048.common.errors import Code, Refused, invalid
from duel2048.common.limits import LIMITS
from duel2048.common.limits.rates import rate_limited
from duel2048.description.problems import WITH_GAME, WITH_WAIT
from duel2048.description.schemas import Json
from duel2048.duels.reactions import EMOJI
from duel2048.engine import game as engine
from duel2048.engine import tiles
from duel2048.engine.board import best_tile, legal_slides, to_rows
from duel2048.games.shapes import show_step

_SEED = bytes.fromhex("8f3c1b7a52e94d06a1c8f27d3e605b94c7d2a8e1f04b6935d8a7c3e2b1f09d46")
_SECRET = "5e" * 32
_PASSWORD = "four corners and a snake"
_ACTIONS: list[engine.Action] = ["left", "down"]


def _at(minutes_and_seconds: str) -> str:
    return f"2030-01-02T12:{minutes_and_seconds}Z"


def _position(game: engine.Game) -> Json:
    return {
        "board": to_rows(game.board),
        "score": game.score,
        "best_tile": best_tile(game.board),
        "moves": game.moves,
        "seq": game.seq,
        "undos_left": game.undos_left,
        "legal": legal_slides(game.board),
    }


_opening = engine.new_game(_SEED)
_after_one, _first_step = engine.play(_opening, _ACTIONS[0])
_after_two, _second_step = engine.play(_after_one, _ACTIONS[1])

ADA: Json = {
    "id": "0b9d6c1e-3f5a-4c72-8e14-a7d2f9b03c58", "username": "ada", "guest": False, "bot": False,
    "rating": 1500, "provisional": True, "deleted": False,
}  # fmt: skip
_BOB = ADA | {"id": "6e2a9f47-81cd-4b30-95f6-1c8e7d4a2b09", "username": "bob"}
_STATS = {
    "games": 12, "wins": 1, "best_score": 20_348, "best_tile": 2048,
    "duels": 3, "duel_wins": 2, "duel_losses": 1, "duel_draws": 0,
}  # fmt: skip
_EMAIL = {"email": "ada@example.com"}
TOKEN: Json = {
    "id": "d41f7b28-6a09-4e53-b7c1-92e5a3f8c064", "name": "laptop bot",
    "created_at": _at("00:00.000"), "last_used_at": _at("00:00.000"),
}  # fmt: skip

GAME: Json = {
    "id": "a3c58e90-27b4-4d1f-9a63-5f0e8b7c1d42", "player": ADA["id"], "duel": None,
    "status": "active", "result": None, "won": False, **_position(_opening), "elapsed_ms": 0,
    "created_at": _at("00:00.000"), "last_input_at": None, "finished_at": None,
    "commitment": tiles.commitment(_SEED), "seed": None,
}  # fmt: skip
_MOVED = GAME | _position(_after_two) | {"last_input_at": _at("00:05.250")}
_OVER: Json = {"status": "finished", "finished_at": _at("00:09.000"), "seed": _SEED.hex()}
_ENDED = _MOVED | _OVER | {"result": "abandoned", "legal": [], "undos_left": 0}
_PLAYED = {
    "game": _MOVED,
    "steps": msgspec.to_builtins([show_step(_first_step), show_step(_second_step)]),
    "stopped": None,
}
_RECORD = {"format": 1, "size": 4, "actions": _ACTIONS, "times_ms": [5250, 5250]}
_REPLAY = {"game": GAME["id"], "player": ADA} | _RECORD
_REPLAY |= {field: _ENDED[field] for field in ("duel", "seed", "commitment", "score", "board")}

_DUEL_ID, _BOBS_GAME = "f7e01d63-b8a2-4975-8c4d-30b6e9a5f217", "2c8b4a15-d9e7-4086-a2f3-7b1d5c60e98a"


def _sides(ada: Json, bob: Json) -> Json:
    side = {"ready": False, "seq": 0, "moves": 0, "score": 0, "best_tile": GAME["best_tile"], "stuck": False}
    side |= {"wants_rematch": False, "series_wins": 0, "rating_change": None}
    return {
        "players": [{"user": ADA, "game": GAME["id"]} | side | ada, {"user": _BOB, "game": _BOBS_GAME} | side | bob]
    }


DUEL: Json = {
    "id": _DUEL_ID, "kind": "quick", "rated": True, "voided": False, "status": "waiting", "version": 1,
    "ready_by": _at("00:20.000"), "starts_at": None, "ends_at": None, "server_time": _at("00:00.000"),
    "finished_at": None, "rematch_until": None, "rematch_declined_by": None, **_sides({}, {}),
    "winner": None, "reason": None, "commitment": GAME["commitment"], "seed": None, "previous": None, "next": None,
    "game": GAME | {"duel": _DUEL_ID},
}  # fmt: skip
_READY = {"ready": True}
_ACTIVE = DUEL | _sides(_READY, _READY) | {
    "status": "active", "version": 3, "server_time": _at("00:01.000"),
    "starts_at": _at("00:04.000"), "ends_at": _at("03:04.000"),
}  # fmt: skip
_LOST, _WON = _READY | {"rating_change": -158}, _READY | {"rating_change": 158, "series_wins": 1}
_RESIGNED = _ACTIVE | _OVER | _sides(_LOST, _WON) | {
    "version": 4, "server_time": _at("00:09.000"), "rematch_until": _at("02:09.000"),
    "winner": _BOB["id"], "reason": "resigned", "game": DUEL["game"] | _OVER | {"legal": []},
}  # fmt: skip
INVITE: Json = {
    "code": "k7m2xq9dwp4n", "url": "https://duel.example.com/i/k7m2xq9dwp4n", "host": ADA, "to": _BOB,
    "status": "open", "expires_at": "2030-01-03T12:00:00.000Z", "duel": None,
}  # fmt: skip
_COMPLAINT = {"user": _BOB["id"], "game": _BOBS_GAME, "reason": "Twenty moves a second, with no pause."}
_REPORT = {"id": "91b3e6d0-4c7f-4a28-b5e9-8d02f1a7c635", **_COMPLAINT, "created_at": _at("05:00.000")}
_EARNED = {"value": 20_348, "game": GAME["id"], "achieved_at": _at("41:07.310")}

_BY_SCHEMA: dict[str, Json] = {
    "Session": {"token": _SECRET, "user": ADA},
    "Profile": ADA | {"stats": _STATS} | _EMAIL,
    "Token": TOKEN,
    "NewToken": TOKEN | {"token": _SECRET},
    "Game": GAME,
    "Played": _PLAYED,
    "Replay": _REPLAY,
    "Waiting": {"status": "waiting", "expires_at": _at("00:15.000")},
    "Matched": {"status": "matched", "duel": DUEL},
    "Duel": DUEL,
    "Invite": INVITE,
    "LeaderboardRow": {"rank": 1, "user": ADA} | _EARNED,
    "Report": _REPORT,
    "Export": {
        "exported_at": _at("59:00.000"),
        "user": ADA | _EMAIL | {
            "created_at": _at("00:00.000"), "staff": False, "rating_mu": 25.0, "rating_sigma": 8.33, "rated_duels": 0,
        },
        "stats": _STATS, "tokens": [TOKEN], "games": [_ENDED | _RECORD], "duels": [], "invites": [INVITE],
        "results": [{"board": "score", **_EARNED, "hidden": False}], "reports": [_REPORT],
        "moderation": [{"kind": "rename", "target": ADA["id"], "at": _at("50:00.000")}],
    },
    "Config": {
        "duel_seconds": 180, "countdown_seconds": 3, "ticket_seconds": 15, "rematch_seconds": 120, "pace": 20,
        "undo_limit": engine.UNDO_LIMIT, "reactions": EMOJI, "limits": msgspec.to_builtins(LIMITS),
        "rate_limits": True, "server_time": _at("00:00.000"), "server_version": "1.0.0",
    },
    "Health": {"status": "ok"},
    "Readiness": {"status": "ok", "checks": {"database": "ok", "redis": "ok", "sweep": "ok"}},
}  # fmt: skip
_BY_OPERATION: dict[str, Json] = {
    "create_guest": {"token": _SECRET, "user": ADA | {"username": "guest-m4tq7kzp", "guest": True}},
    "get_user": ADA | {"stats": _STATS},
    "end_game": _ENDED,
    "accept_invite": DUEL | {"kind": "invite", "rated": False, "ready_by": _at("10:00.000")},
    "get_ready": _ACTIVE,
    "resign": _RESIGNED,
    "offer_rematch": _RESIGNED | _sides(_LOST | {"wants_rematch": True}, _WON) | {"version": 5},
    "refuse_rematch": _RESIGNED | {"version": 6, "rematch_until": None, "rematch_declined_by": ADA["id"]},
    "get_openapi": {"openapi": "3.1.0", "info": {"title": "duel2048 REST API", "version": "1"}, "paths": {}},
    "get_asyncapi": {"asyncapi": "3.0.0", "info": {"title": "duel2048 WebSocket API", "version": "1"}},
}

_INPUTS = {"seq": 1, "actions": _ACTIONS}
REQUESTS: dict[str, Json] = {
    "register": {"username": "ada", "password": _PASSWORD} | _EMAIL,
    "log_in": {"username": "ada", "password": _PASSWORD},
    "request_password_reset": _EMAIL,
    "confirm_password_reset": {"code": "the-code-from-the-mail", "new_password": _PASSWORD},
    "change_email": _EMAIL | {"password": _PASSWORD},
    "delete_account": {"password": _PASSWORD},
    "change_password": {"old_password": _PASSWORD, "new_password": "never slide up again"},
    "create_token": {"name": TOKEN["name"]},
    "start_game": {},
    "send_inputs": _INPUTS,
    "create_invite": {"to": "bob"},
    "react": {"emoji": EMOJI[0]},
    "create_report": _COMPLAINT,
}


def reply(operation: str, schema: str) -> Json | None:
    if schema.endswith("Page"):
        return {"results": [_BY_SCHEMA.get(schema.removesuffix("Page"))], "next": None}
    return _BY_OPERATION.get(operation) or _BY_SCHEMA.get(schema)


def problem(code: Code) -> Json:
    if code == "invalid":
        return invalid("seq", "Must be a whole number from 1 to 2147483647.").problem()
    if code == "rate_limited":
        return rate_limited("requests_per_token", 40).problem()
    games: dict[Code, Json] = {"game_over": _ENDED, "not_started": DUEL["game"], "not_allowed_in_duel": DUEL["game"]}
    extras: dict[str, Any] = {"game": games.get(code, GAME)} if code in WITH_GAME else {}
    if code in WITH_WAIT:
        extras["retry_after_ms"] = 1000
    return Refused(code, **extras).problem()


# Each without its `type`.
FRAMES: dict[str, Json] = {
    "auth": {"token": _SECRET},
    "input": {"game": GAME["id"], **_INPUTS, "ref": 1},
    "react": {"duel": _DUEL_ID, "emoji": EMOJI[0], "ref": 2},
    "subscribe": {"duel": _DUEL_ID, "ref": 3},
    "unsubscribe": {"duel": _DUEL_ID, "ref": 4},
    "ping": {"ref": 5},
    "hello": {"user": ADA, "server_time": _at("00:00.000"), "duel": None, "last_duel": None},
    "game": _PLAYED | {"ref": 1},
    "ok": {"ref": 2},
    "pong": {"server_time": _at("00:05.300"), "ref": 5},
    "error": problem("seq_gap") | {"ref": 1},
    "duel": {"duel": _ACTIVE},
    "progress": {
        "duel": _DUEL_ID, "player": _BOB["id"], "seq": 41, "moves": 40, "score": 268, "best_tile": 32, "stuck": False,
    },
    "game_changed": {"game": _MOVED},
    "reaction": {"duel": _DUEL_ID, "player": _BOB["id"], "emoji": EMOJI[0]},
    "invite": {"invite": INVITE},
}  # fmt: skip
