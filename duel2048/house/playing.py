"""The seats that the server plays: the house's, and ghosts'.

Such a seat's inputs are a function of the clock, and each is logged at the time that it fell due. So it does not
matter which process works them out, nor how late.
"""

import math
import time
from datetime import datetime
from functools import lru_cache
from typing import cast
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from duel2048.common import clock
from duel2048.common.events.publishing import publish_events
from duel2048.duels.models import Seat
from duel2048.engine import game as engine
from duel2048.engine import house
from duel2048.engine.strategies import Level
from duel2048.games import log, store
from duel2048.games.events import game_changed
from duel2048.games.models import Game
from duel2048.games.state import GameState, state_of, with_input

CACHED_RECORDINGS = 256


def open_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(closed_at=None, automatic=True)


def has_move_due(seat: Seat, now: datetime) -> bool:
    state = state_of(seat.game)
    return _next_ms(seat, state, _recorded(seat, state)) <= clock.to_ms(now)


def catch_up(seat: Seat, now: datetime) -> bool:
    """Store every move that is due, and say whether there was one. The caller holds the duel's locks."""
    before = state = state_of(seat.game)
    while after := _move(seat, state, now):
        state = after
    if seat.recording_id and not _recording(seat.recording_id) and state.starts_ms and state.game.status == "active":
        state = replace(state, game=state.game._replace(status="finished"))  # a ghost with no move at all
    if state is not before:
        _store([(seat.game, state)])
    return state is not before


def play_on(seats: QuerySet[Seat], seconds: float = math.inf) -> list[UUID]:
    """Store the moves that are due, thinking with no lock held. After `seconds` it starts on no more seats.

    A move that finishes a game needs the duel's locks, so it is left. Gives the duels in which one is due.
    """
    now, stop_at = clock.database_now(), time.monotonic() + seconds
    playing = seats.filter(game__status=Game.Status.ACTIVE, game__starts_at__lt=now).select_related("user", "game")
    changes, finishing = [], []
    for seat in playing.order_by("game__last_input_at"):
        before = state = state_of(seat.game)
        while (after := _move(seat, state, now)) and after.game.status == "active":
            state = after
        if state is not before:
            changes.append((seat.game, state))
        if after:
            finishing.append(seat.duel_id)
        if time.monotonic() > stop_at:
            break
    if changes:
        _store_if_unchanged(changes)
    return finishing


@transaction.atomic
def _store_if_unchanged(changes: list[tuple[Game, GameState]]) -> None:
    """Whoever holds one of these games, or has changed it, is storing the very same moves."""
    rows = Game.objects.filter(id__in=[row.id for row, _ in changes], status=Game.Status.ACTIVE)
    stored = dict(rows.select_for_update(no_key=True, skip_locked=True).values_list("id", "seq"))
    _store([(row, state) for row, state in changes if stored.get(row.id) == row.seq])


def _store(changes: list[tuple[Game, GameState]]) -> None:
    store.save_many(changes)
    publish_events([event for _, state in changes for event in game_changed(state)])


def _move(seat: Seat, state: GameState, now: datetime) -> GameState | None:
    """The state after the next input, if that is due."""
    recorded = _recorded(seat, state)
    due_ms = _next_ms(seat, state, recorded)
    if due_ms > clock.to_ms(now):
        return None
    action = recorded.action if recorded else house.slide(_level(seat), state.game.board, _move_key(state))
    game = engine.play(state.game, action)[0]
    if seat.recording_id and len(_recording(seat.recording_id)) == game.seq * log.INPUT_BYTES:
        game = game._replace(status="finished")  # so that a stuck opponent need not wait for the clock
    return with_input(state, game, action, int(due_ms))


def _next_ms(seat: Seat, state: GameState, recorded: log.Input | None) -> float:
    """When the next input falls due: infinity if the game has no more."""
    if state.game.status != "active" or state.starts_ms is None or state.ends_ms is None:
        return math.inf
    if not seat.recording_id:
        due_ms = (state.last_input_ms or state.starts_ms) + house.wait_ms(
            _level(seat), state.game.board, _move_key(state)
        )
    elif recorded:
        due_ms = state.starts_ms + recorded.ms
    else:
        return math.inf
    return due_ms if due_ms < state.ends_ms else math.inf


def _level(seat: Seat) -> Level:
    return cast(Level, seat.user.house)


def _move_key(state: GameState) -> str:
    return f"{state.id} {state.game.seq}"


def _recorded(seat: Seat, state: GameState) -> log.Input | None:
    """A ghost's next input."""
    at = state.game.seq * log.INPUT_BYTES
    inputs = log.unpack(_recording(seat.recording_id)[at : at + log.INPUT_BYTES]) if seat.recording_id else []
    return inputs[0] if inputs else None


@lru_cache(maxsize=CACHED_RECORDINGS)
def _recording(game_id: UUID) -> bytes:
    """A finished duel's game never changes, and is never deleted."""
    return log.read_packed(Game.objects.get(id=game_id))
