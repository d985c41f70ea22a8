"""The seats that the server plays. No fault may change what they do, or when."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import zip_longest
from typing import cast

from duel2048.engine import house
from duel2048.engine.strategies import Level
from tools.chaos.evidence import Evidence
from tools.chaos.ledger import StoredSeat

Inputs = Iterator[tuple[int, str]]  # each with its milliseconds since the start
_MS = timedelta(milliseconds=1)


def the_house_plays_its_game(evidence: Evidence) -> Iterator[str]:
    """The house made exactly the moves that fell due"""
    return _differences(evidence, "house", _of_the_house)


def ghosts_repeat_their_games(evidence: Evidence) -> Iterator[str]:
    """Each ghost made exactly the recorded moves that fell due"""
    return _differences(evidence, "ghost", _of_a_ghost)


def _differences(evidence: Evidence, kind: str, script: Callable[[Evidence, StoredSeat], Inputs]) -> Iterator[str]:
    for duel in evidence.ledger.duels:
        seat = duel.seats[1]
        if duel.kind == kind and duel.starts_at and duel.ends_at and duel.finished_at:
            last_ms = (min(duel.finished_at, duel.ends_at - _MS) - duel.starts_at) // _MS
            due = [(ms, action) for ms, action in script(evidence, seat) if ms <= last_ms]
            if wrong := [pair for pair in zip_longest(_stored(evidence, seat.game), due) if pair[0] != pair[1]]:
                yield f"game {seat.game}: {wrong[0][0]} is stored where {wrong[0][1]} fell due"


def _stored(evidence: Evidence, game: str) -> Inputs:
    replay = evidence.ledger.replays[game]
    return zip(replay.get("times_ms", ()), replay.get("actions", ()), strict=False)


def _of_a_ghost(evidence: Evidence, seat: StoredSeat) -> Inputs:
    assert seat.ghost_of
    return _stored(evidence, seat.ghost_of)


def _of_the_house(evidence: Evidence, seat: StoredSeat) -> Inputs:
    """The move for each board that the stored game passes through, its last included."""
    ms, level = 0, cast(Level, seat.house)
    for game in evidence.playbacks.get(seat.game, ()):
        if game.status == "active":
            lot = f"{seat.game} {game.seq}"
            ms += house.wait_ms(level, game.board, lot)
            yield ms, house.slide(level, game.board, lot)
