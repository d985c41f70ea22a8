"""What the server pushes over the socket."""

from datetime import datetime
from typing import TypeAlias

from duel2048.client.values import Arena, Case, Duel, Game, Invite, Notice, Standing, User, Value


class Hello(Value, frozen=True):
    """The socket is open, for the first time or again."""

    user: User | None
    server_time: datetime
    duel: Duel | None
    last_duel: Duel | None


class DuelChanged(Value, frozen=True):
    duel: Duel


class Progress(Value, frozen=True):
    duel: str
    player: str
    seq: int
    moves: int
    score: int
    best_tile: int
    stuck: bool


class GameChanged(Value, frozen=True):
    game: Game


class Reaction(Value, frozen=True):
    duel: str
    player: str
    emoji: str


class InviteChanged(Value, frozen=True):
    invite: Invite


class Feed(Value, frozen=True):
    """A listed duel became active, or finished. Its `game` is None."""

    duel: Duel


class ArenaChanged(Value, frozen=True):
    arena: Arena
    top: list[Standing]  # the first ten


class NewNotice(Value, frozen=True):
    notice: Notice


class NewCase(Value, frozen=True):
    case: Case


Event: TypeAlias = (
    Hello | DuelChanged | Progress | GameChanged | Reaction | InviteChanged | Feed | ArenaChanged | NewNotice | NewCase
)

EVENT_TYPES: dict[str, type[Event]] = {
    "hello": Hello,
    "duel": DuelChanged,
    "progress": Progress,
    "game_changed": GameChanged,
    "reaction": Reaction,
    "invite": InviteChanged,
    "feed": Feed,
    "arena": ArenaChanged,
    "notice": NewNotice,
    "case": NewCase,
}
