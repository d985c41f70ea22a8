"""The plain path of a move: a transaction under row locks, for everything that the fast path leaves."""

from copy import copy
from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db import transaction

from accounts.locking import lock_accounts, require_player
from duel2048.common import clock, metrics
from duel2048.common.events.publishing import publish_events
from duel2048.duels import finishing
from duel2048.duels.locking import locked
from duel2048.games import history, log, store
from duel2048.games.events import game_changed
from duel2048.games.models import Game
from duel2048.games.state import state_of
from duel2048.play import daily, rules
from duel2048.play.access import find_own, may_be_overdue
from duel2048.play.replies import PlayedShape, reply_to
from duel2048.play.rules import Inputs, Outcome
from leaderboard import record


def submit(game_id: UUID, user_id: UUID, inputs: Inputs) -> PlayedShape:
    """Store inputs and answer them. A refusal is raised after the commit, which may have settled the duel."""
    with transaction.atomic():
        row = find_own(game_id, user_id, lock=True)
        outcome = _alone(row, inputs)
    if outcome is None:
        outcome = _in_duel(row.duel_id, user_id, inputs) if row.duel_id else _in_solo(game_id, user_id, inputs)
    metrics.MOVES.labels("plain").inc(len(outcome.steps))
    return reply_to(outcome)


def _alone(row: Game, inputs: Inputs) -> Outcome | None:
    """Most inputs concern one game. None if these need the locks that come before the game's.

    Taking those every time would stall the opponent's fast path too.
    """
    now = clock.database_now()
    if may_be_overdue(row, now):
        return None
    outcome = _advance(row, inputs, now)
    if outcome.steps:
        if outcome.at_win or outcome.state.game.status == "finished":
            return None
        store.save(row, outcome.state)
        publish_events(game_changed(outcome.state))
    return outcome


def _in_duel(duel_id: UUID, user_id: UUID, inputs: Inputs) -> Outcome:
    with locked(duel_id) as seated:
        seat = seated.seat_of(user_id)
        require_player(seat.user, seated.now)
        outcome = _advance(seat.game, inputs, seated.now)
        if outcome.steps:
            store.save(seat.game, outcome.state)
            if ending := finishing.decide(seated):
                finishing.finish(ending)
                outcome.state = state_of(seat.game)
            else:
                publish_events(game_changed(outcome.state))
        return outcome


@transaction.atomic
def _in_solo(game_id: UUID, user_id: UUID, inputs: Inputs) -> Outcome:
    account = lock_accounts([user_id]).get(user_id)
    row = find_own(game_id, user_id, lock=True)
    now = clock.database_now()
    player = require_player(account, now)
    daily.end_if_overdue(row, player, now)
    outcome = _advance(row, inputs, now)
    if not outcome.steps:
        return outcome
    store.save(row, outcome.state)
    if outcome.at_win:
        # A batch can play on past the win, and the boards want the game as of that move.
        at_win = copy(row)
        store.fill(at_win, outcome.at_win)
        record.solo_game(player, at_win, first_win=True, now=now)
    if row.status == Game.Status.FINISHED and outcome.at_win is not outcome.state:
        record.solo_game(player, row, first_win=False, now=now)
    publish_events(game_changed(outcome.state))
    return outcome


def _advance(row: Game, inputs: Inputs, now: datetime) -> Outcome:
    state = state_of(row, history.load(row) if _needs_history(row, inputs) else ())
    stored = [entry.action for entry in log.read(row, inputs.seq)] if rules.is_retry(state, inputs) else []
    return rules.advance(state, inputs, clock.to_ms(now), settings.PACE, stored)


def _needs_history(row: Game, inputs: Inputs) -> bool:
    """An undo reads it, and sealing the tail stores it."""
    if row.duel_id or row.daily or row.status == Game.Status.FINISHED:
        return False
    return "undo" in inputs.actions or log.is_full(bytes(row.tail), adding=len(inputs.actions))
