"""Writing a game's row. Callers hold its lock."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.conf import settings

from accounts.models import User
from duel2048.common.clock import from_ms
from duel2048.common.database.rows import save_all
from duel2048.engine import game as engine
from duel2048.engine.rules import SOLO, Rules
from duel2048.engine.tiles import SEED_BYTES
from duel2048.games import history, log
from duel2048.games.models import Chunk, Game
from duel2048.games.state import GameState

_FROM_ENGINE = ("status", "won", "board", "score", "next_tile", "seq", "moves", "undos", "undos_left")


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def new_row(player: User, seed: bytes, now: datetime, duel_id: UUID | None = None, rules: Rules = SOLO) -> Game:
    """A game with its two opening tiles, not yet saved."""
    game = engine.new_game(seed, rules=rules)
    tiles_ahead = settings.TILES_AHEAD if duel_id else 0
    return Game(
        player=player,
        seed=seed,
        duel_id=duel_id,
        created_at=now,
        board=game.board,
        next_tile=game.next_tile,
        tiles_ahead=tiles_ahead,
        told_ahead=bool(tiles_ahead) and not player.bot,
        **rules._asdict(),
    )


def stop_telling_ahead(player_id: UUID) -> None:
    """For an account that has just become a bot, under its lock."""
    Game.objects.filter(player_id=player_id, told_ahead=True, status=Game.Status.ACTIVE).update(told_ahead=False)


def fill(row: Game, state: GameState) -> None:
    """Bring the row to `state`, in memory only."""
    for field in _FROM_ENGINE:
        setattr(row, field, getattr(state.game, field))
    row.tail, row.elapsed_ms, row.revealed = state.tail, state.elapsed_ms, state.revealed
    row.last_input_at, row.finished_at = from_ms(state.last_input_ms), from_ms(state.finished_ms)


def save(row: Game, state: GameState) -> None:
    """If the tail is full, a solo game's state must hold its whole history."""
    save_many([(row, state)])


def save_many(changes: Sequence[tuple[Game, GameState]]) -> None:
    for row, state in changes:
        fill(row, state)
        sealing = log.is_full(state.tail)
        if sealing:
            Chunk.objects.create(game=row, last_seq=row.seq, inputs=state.tail)
            row.tail = b""
        if state.duel is None and state.game.status == "finished":
            history.discard(row)
        elif state.duel is None and sealing:
            history.save(row, state.game)
    fields = (*_FROM_ENGINE, "tail", "elapsed_ms", "revealed", "last_input_at", "finished_at")
    save_all([row for row, _ in changes], fields)


def close(rows: Sequence[Game], now: datetime) -> None:
    """End games from outside, and make their seeds public unless others can still play them today."""
    for row in rows:
        row.status, row.undos_left = Game.Status.FINISHED, 0
        row.revealed = row.daily is None or row.ends_at is None or row.ends_at <= now
        row.finished_at = row.finished_at or now
        if row.duel_id is None:
            history.discard(row)
    save_all(rows, ("status", "undos_left", "revealed", "finished_at"))
