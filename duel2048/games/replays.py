"""A game's replay, from which anyone can check its result."""

from uuid import UUID

from msgspec import UNSET, Struct, UnsetType

from accounts.shapes import UserShape, show_user
from duel2048.common.errors import Refused
from duel2048.engine import game as engine
from duel2048.engine import tiles
from duel2048.engine.board import SIZE, Row, to_rows
from duel2048.games import log
from duel2048.games.models import Game
from duel2048.games.shapes import SpawnShape, show_spawn

FORMAT = 1


class ReplayShape(Struct):
    format: int
    game: UUID
    player: UserShape
    duel: UUID | None
    size: int
    seed: str | None
    commitment: str
    actions: list[engine.Action]
    times_ms: list[int]
    score: int
    board: tuple[Row, ...]
    spawns: list[SpawnShape | None] | UnsetType = UNSET


def has_replay(row: Game) -> bool:
    """A solo win is on the leaderboards at once, so it can be watched before its seed is public."""
    return row.revealed or (row.won and row.duel_id is None)


def show_replay(row: Game) -> ReplayShape:
    if not has_replay(row):
        raise Refused("not_finished", "A replay is public once the game, or its whole duel, is over.")
    seed, inputs = bytes(row.seed), log.read(row)
    actions = [entry.action for entry in inputs]
    return ReplayShape(
        format=FORMAT,
        game=row.id,
        player=show_user(row.player),
        duel=row.duel_id,
        size=SIZE,
        seed=seed.hex() if row.revealed else None,
        commitment=tiles.commitment(seed),
        actions=actions,
        times_ms=[entry.ms for entry in inputs],
        score=row.score,
        board=to_rows(bytes(row.board)),
        spawns=UNSET if row.revealed else _spawns(seed, actions),
    )


def _spawns(seed: bytes, actions: list[engine.Action]) -> list[SpawnShape | None]:
    game, spawns = engine.new_game(seed), [show_spawn(spawn) for spawn in tiles.opening(seed)[1]]
    for action in actions:
        game, step = engine.play(game, action)
        spawns.append(show_spawn(step.spawn))
    return spawns
