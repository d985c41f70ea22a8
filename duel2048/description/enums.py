"""The sets of values that have a name of their own, and what each value means."""

from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from duel2048.common.errors import Code
from duel2048.description.problems import MEANINGS
from duel2048.duels import shapes as duels
from duel2048.engine import game
from duel2048.engine.board import Direction
from duel2048.engine.duel import Reason
from duel2048.games.shapes import Result
from duel2048.lobby import shapes as lobby

# An `enum` would make generated clients reject the values that a later release adds.
OPEN = "x-extensible-enum"


class Enum(NamedTuple):
    literal: Any
    about: str
    meanings: Mapping[Any, str]
    open: bool = False

    @property
    def values(self) -> list[str]:
        return list(get_args(self.literal))

    def schema(self) -> dict[str, Any]:
        about = f"{self.about} A later release may add values, so tolerate unknown ones." if self.open else self.about
        lines = "\n".join(f"- `{value}`: {self.meanings.get(value, '')}" for value in self.values)
        return {"type": "string", "description": f"{about}\n\n{lines}", OPEN if self.open else "enum": self.values}


_SLIDES = {direction: f"Slide every tile {direction}." for direction in get_args(Direction)}

ENUMS = {
    "Direction": Enum(Direction, "A slide.", _SLIDES),
    "Action": Enum(
        game.Action,
        "All that a client can send to a game.",
        _SLIDES
        | {
            "undo": "Solo only. Take back the last move still standing; playing it again brings the same tile.",
            "continue": "Solo only. Go on from the pause at the first 2048.",
        },
    ),
    "GameStatus": Enum(
        game.Status,
        "Where a game stands.",
        {
            "active": "Open. A duel's game is active from its creation, but takes inputs only from `starts_at`.",
            "paused": "A solo game has just built its first 2048, and waits for `continue`.",
            "finished": "Over for good.",
        },
    ),
    "GameResult": Enum(
        Result,
        "How a solo game ended.",
        {
            "won": "It held 2048 at some time.",
            "lost": "The board got stuck.",
            "abandoned": "The player ended it.",
        },
        open=True,
    ),
    "DuelKind": Enum(
        duels.Kind,
        "How the players met. A rematch keeps its kind.",
        {"quick": "In the queue.", "invite": "By an invite. Such a duel is unlisted and unrated."},
        open=True,
    ),
    "DuelStatus": Enum(
        duels.Status,
        "Where a duel stands.",
        {
            "waiting": "Both players must get ready by `ready_by`.",
            "active": "Counting down to `starts_at`, then running until `ends_at`.",
            "finished": "It started, and is over.",
            "aborted": "It never started.",
        },
    ),
    "DuelReason": Enum(
        Reason,
        "Why a duel ended.",
        {
            "tile": "The winner built 2048.",
            "time": "The clock ran out. The higher score wins.",
            "stuck": "Both boards are stuck. The higher score wins.",
            "resigned": "The loser resigned.",
            "left": "A player resigned while it was waiting, so it is aborted.",
            "no_show": "A player was not ready by `ready_by`, so it is aborted.",
        },
        open=True,
    ),
    "InviteStatus": Enum(
        lobby.Status,
        "Where an invite stands.",
        {
            "open": "It can be accepted.",
            "accepted": "It has made a duel.",
            "cancelled": "Its host withdrew it.",
            "declined": "The player it names turned it down.",
            "expired": "Nobody accepted it in time.",
        },
    ),
    "ErrorCode": Enum(Code, "Why a request or a frame was refused.", MEANINGS, open=True),
}
