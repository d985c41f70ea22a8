"""Judging moves, one tile deep. A move's loss rests on the board that its player saw, and its luck on the tile."""

from collections.abc import Sequence

import numpy as np

from duel2048.engine.analysis.models import model_for
from duel2048.engine.analysis.results import Judged, Luck, Move, Totals
from duel2048.engine.board import DIRECTIONS, best_tile, size_of
from duel2048.engine.evaluator.batches import Slides, Tiles, Values, batch_of, slide_each_way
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
        totals.luck += _luck(moves, slides, tiles, replies)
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


def _luck(moves: Sequence[Move], slides: Slides, tiles: Tiles, replies: Values) -> Luck:
    """Ranks each tile that came among those that could have, by the value of the best reply. Equals share a rank."""
    size = len(slides.boards)
    numbers = slides.legal.cumsum().reshape(slides.legal.shape) - 1  # of each legal slide's board
    by_origin = np.lexsort((replies, tiles.origin))
    starts = np.searchsorted(tiles.origin[by_origin], np.arange(len(slides.gained) + 1))
    surplus = variance = 0.0
    for index, move in enumerate(moves):
        origin = numbers[DIRECTIONS.index(move.action), index]
        possible = by_origin[starts[origin] : starts[origin + 1]]
        values, chances = replies[possible], tiles.chance[possible]
        below = np.concatenate([[0], chances.cumsum()])
        distances = (below[values.searchsorted(values)] + below[values.searchsorted(values, "right")] - 1) / 2
        row, col, value = move.spawn
        came = (tiles.cell[possible] == row * size + col) & (tiles.power[possible] == value // 2)
        surplus += distances[came].item()
        variance += (chances * distances**2).sum().item()
    return Luck(surplus, variance)
