"""The frames that only the gateway builds. Those pushed as events are defined beside what they show."""

from typing import Any

import msgspec
from msgspec import UNSET, Struct

from accounts.shapes import UserShape
from duel2048.common.clock import Timestamp
from duel2048.common.errors import Refused
from duel2048.common.metrics import REFUSALS
from duel2048.duels.shapes import DuelShape
from duel2048.engine.game import Step
from duel2048.games.shapes import GameShape, show_step
from duel2048.play.replies import PlayedShape

_encode = msgspec.json.Encoder().encode


class HelloFrame(Struct, tag="hello"):
    user: UserShape | None
    server_time: Timestamp
    duel: DuelShape | None
    last_duel: DuelShape | None


class GameFrame(PlayedShape, gc=False, tag="game"):
    pass


class GameChangedFrame(Struct, tag="game_changed"):
    game: GameShape


class OkFrame(Struct, tag="ok"):
    pass


class PongFrame(Struct, tag="pong"):
    server_time: Timestamp


def encode(frame: object, ref: object = UNSET) -> bytes:
    """A frame, with the `ref` of the client's frame that it answers."""
    return _with_ref(_encode(frame), ref)


def _with_ref(encoded: bytes, ref: object) -> bytes:
    return encoded if ref is UNSET else b'%b,"ref":%b}' % (encoded[:-1], _encode(ref))


def played(game_json: bytes, steps: list[Step], ref: object) -> bytes:
    """A `GameFrame` for inputs that were all applied, around a game that is encoded already."""
    shown = _encode(list(map(show_step, steps)))
    return _with_ref(b'{"type":"game","game":%b,"steps":%b,"stopped":null}' % (game_json, shown), ref)


def error(refusal: Refused) -> dict[str, Any]:
    REFUSALS.labels(refusal.code).inc()
    return {"type": "error"} | refusal.problem()


def game_changed(game_json: bytes) -> bytes:
    """A `GameChangedFrame`, around a game that is encoded already."""
    return b'{"type":"game_changed","game":%b}' % game_json
