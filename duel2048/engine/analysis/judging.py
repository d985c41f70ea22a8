"""Judging moves, one tile deep. A move's loss rests on the board that its player saw, and its luck on the tile."""

from collections.abc import Sequence

import numpy as np

from duel2048.engine.analysis.luck import luck_of
from duel2048.engine.analysis.models import model_for
from duel2048.engine.analysis.results import Judged, Move, Totals
from duel2048.engine.board import DIRECTIONS, best_tile, size_of
from duel2048.engine.evaluator.batches import Slides, Values, batch_of, slide_each_way
from duel2048.engine.evaluator.lookahead import evaluator_for, look_ahead

MOVES_AT_ONCE = 128


def judge(moves: Sequence[Move], totals: Totals, winning_tile: int | None = None) -> list[Judged]:
    """Judge moves on boards of one size, and add them to the totals. A duel has a `winning_tile`, which ends it."""
    return [
        judged
        for start in range(0, len(moves), MOVES_AT_ONCE)
        for judged in _judge_together(moves[start : start + MOVES_AT_ONCE], totals, winning_tile)
    ]


def _judge_together(moves: Sequence[Move], totals: Totals, winning_tile: int | None) -> list[Judged]:
    size = size_of(moves[0].board)
    model, slides = model_for(size), slide_each_way(batch_of([move.board for move in moves]))
    reliable = np.array([best_tile(move.board) < model.unreliable_from for move in moves])
    played = np.arange(len(DIRECTIONS))[:, None] == [DIRECTIONS.index(move.action) for move in moves]
    # Luck holds for any evaluator, however poor, and needs only the slide that was made.
    slides = slides.only(reliable | played)
    values, tiles, replies = look_ahead(evaluator_for(size), slides, depth=1)
    if winning_tile:
        _prefer_wins(values, slides, winning_tile)
    if totals.luck is not None:
        numbers = slides.legal.cumsum().reshape(slides.legal.shape) - 1  # of each legal slide's board
        totals.luck += luck_of(moves, numbers.T[played.T], tiles, replies)
    found = []
    for move, options, can_be_judged in zip(moves, values.T.tolist(), reliable, strict=True):
        if not can_be_judged:
            found.append(Judged(move.seq, move.action, None, None, None))
        else:
            loss = round(max(options) - options[DIRECTIONS.index(move.action)])
            best = DIRECTIONS[options.index(max(options))] if loss else move.action
            found.append(Judged(move.seq, move.action, best, loss, model.judgement(loss)))
        totals.count(model, found[-1], forced=options.count(-np.inf) == len(DIRECTIONS) - 1)
    return found


def _prefer_wins(values: Values, slides: Slides, winning_tile: int) -> None:
    """The evaluator plays for a long game, but nothing is better than a slide that wins a duel."""
    wins = np.zeros_like(slides.legal)
    wins[slides.legal] = slides.boards.max(axis=(0, 1)) >= winning_tile.bit_length() - 1
    np.copyto(values, values.max(axis=0) + 1, where=wins)
