"""What processes tell each other. The JSON for clients is encoded once, by the process that made the change."""

from typing import TypeAlias
from uuid import UUID

from msgspec import Struct


class _Event(Struct, array_like=True, gc=False, tag=True):
    pass


class GameChanged(_Event):
    game: UUID
    player: UUID
    duel: UUID | None
    rank: int  # rises with `seq`, and once more when the game finishes
    game_json: bytes
    progress_frame: bytes  # empty in a solo game


class DuelChanged(_Event):
    duel: UUID
    version: int
    public_frame: bytes
    player_frames: dict[UUID, bytes]  # each with that player's own game
    ranks: dict[UUID, int]  # of the games, by their ids, as the frames show them
    in_play: dict[UUID, UUID] = {}  # each player's game, while the duel is active


class Reacted(_Event):
    duel: UUID
    player: UUID
    frame: bytes


class InviteChanged(_Event):
    users: list[UUID]
    frame: bytes


class AccessChanged(_Event):
    """One of the account's tokens was revoked, or it was banned or deleted: check its sockets now."""

    user: UUID


Event: TypeAlias = GameChanged | DuelChanged | Reacted | InviteChanged | AccessChanged
