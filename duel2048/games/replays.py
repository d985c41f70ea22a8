"""A game's replay, from which anyone can check its result."""

import time
from typing import Annotated, TypeAlias
from uuid import UUID

from msgspec import UNSET, Raw, Struct, UnsetType, json

from accounts.shapes import UserShape, show_user
from duel2048.common.about import about
from duel2048.common.errors import Refused
from duel2048.common.limits import reuse
from duel2048.engine import game as engine
from duel2048.engine import tiles
from duel2048.engine.board import Row, to_rows
from duel2048.engine.rules import Rules
from duel2048.games import log
from duel2048.games.models import Game
from duel2048.games.rules import RulesShape, show_rules
from duel2048.games.shapes import Commitment, Hex, SpawnShape, show_spawn
from duel2048.games.state import rules_of

FORMAT = 1
INPUTS_IN_A_ROW = 4

TilesAhead: TypeAlias = Annotated[int, about("How many tiles ahead its duel told each person. 0 for a solo game.")]


class ReplayShape(Struct):
    """A whole game, which `duel2048 verify` checks with no server."""

    format: Annotated[int, about("The version of the replay format: 1.")]
    game: Annotated[UUID, about("The game's id.")]
    player: Annotated[UserShape, about("Who played it.")]
    duel: Annotated[UUID | None, about("The id of its duel, or null for a solo game.")]
    size: Annotated[int, about("The board's width and height.")]
    rules: Annotated[RulesShape, about("What it was played by.")]
    tiles_ahead: TilesAhead
    seed: Annotated[
        Hex | None, about("The seed in hex. Null for a solo game that has won and goes on, which has `spawns` instead.")
    ]
    commitment: Commitment
    actions: Annotated[list[engine.Action], about("Every input, in order.")]
    times_ms: Annotated[
        list[int],
        about("When each input was stored, in milliseconds since the duel's `starts_at` or a solo `created_at`."),
    ]
    score: Annotated[int, about("The score after the last action.")]
    board: Annotated[tuple[Row, ...], about("The tiles after the last action.")]
    spawns: Annotated[
        list[SpawnShape | None] | UnsetType,
        about("Only while `seed` is null: the two opening tiles, then a tile or null for each input."),
    ] = UNSET


def has_replay(row: Game) -> bool:
    """A solo win is on the leaderboards at once, so it can be watched before its seed is public."""
    return row.revealed or (row.won and row.duel_id is None and row.daily is None)


def require_replay(row: Game) -> None:
    if not has_replay(row):
        what = "its day" if row.daily else "the game, or its whole duel,"
        raise Refused("not_finished", f"A replay is public once {what} is over.")


def show_replay(row: Game) -> ReplayShape:
    require_replay(row)
    seed, rules, inputs = bytes(row.seed), rules_of(row), log.read(row)
    actions = [entry.action for entry in inputs]
    return ReplayShape(
        format=FORMAT,
        game=row.id,
        player=show_user(row.player),
        duel=row.duel_id,
        size=rules.size,
        rules=show_rules(rules),
        tiles_ahead=row.tiles_ahead,
        seed=seed.hex() if row.revealed else None,
        commitment=tiles.commitment(seed),
        actions=actions,
        times_ms=[entry.ms for entry in inputs],
        score=row.score,
        board=to_rows(bytes(row.board)),
        spawns=UNSET if row.revealed else _spawns(seed, rules, actions),
    )


def encoded_replay(row: Game) -> Raw:
    """A long one takes seconds, so it is worked out once for all who read the game as it stands."""
    require_replay(row)
    key = (row.id, row.seq, row.revealed, bytes(row.board), bytes(row.tail), json.encode(show_user(row.player)))
    return Raw(reuse.once(key, lambda: json.encode(show_replay(row))))


def _spawns(seed: bytes, rules: Rules, actions: list[engine.Action]) -> list[SpawnShape | None]:
    game = engine.new_game(seed, rules=rules)
    spawns = [show_spawn(spawn) for spawn in tiles.opening(seed, rules.size)[1]]
    for action in actions:
        game, step = engine.play(game, action)
        spawns.append(show_spawn(step.spawn))
        if game.seq % INPUTS_IN_A_ROW == 0:
            time.sleep(0)  # lets a move have the interpreter, for which it would wait at each of its many steps
    return spawns
