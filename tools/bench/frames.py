"""The few fields that the driver reads of what the server sends. msgspec skips the rest."""

from datetime import datetime

import msgspec
from msgspec import Struct

from duel2048.engine.board import Direction


class Game(Struct, gc=False):
    seq: int
    score: int
    legal: list[Direction]


class User(Struct, gc=False):
    id: str


class Side(Struct, gc=False):
    user: User
    game: str
    seq: int
    rating_change: int | None = None


class Duel(Struct, gc=False):
    id: str
    status: str
    version: int
    starts_at: datetime | None
    ends_at: datetime | None
    reason: str | None
    previous: str | None
    players: list[Side]
    game: Game | None
    winner: str | None = None
    interrupted: bool = False
    aborted_by: list[str] | None = None


class Played(Struct, gc=False, tag="game"):
    game: Game


class Progress(Struct, gc=False, tag="progress"):
    duel: str
    player: str
    seq: int


class DuelChanged(Struct, gc=False, tag="duel"):
    duel: Duel


class GameChanged(Struct, gc=False, tag="game_changed"):
    pass


class Feed(Struct, gc=False, tag="feed"):
    duel: Duel


class Ok(Struct, gc=False, tag="ok"):
    pass


class Error(Struct, gc=False, tag="error"):
    code: str


decode = msgspec.json.Decoder(Played | Progress | DuelChanged | GameChanged | Feed | Ok | Error).decode
decode_played = msgspec.json.Decoder(Played).decode
