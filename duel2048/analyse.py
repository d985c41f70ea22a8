"""`duel2048 analyse FILE`. It needs no server, database or settings."""

import argparse
import sys
from collections.abc import Iterator

import msgspec

from duel2048.engine.analysis.games import analyse
from duel2048.engine.analysis.results import Analysis
from duel2048.engine.board import Board, best_tile, to_rows
from duel2048.engine.replay import Replay, playback
from duel2048.verify import FILE_HELP, sound_replay


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="duel2048 analyse",
        description="Judge each move of a replay against the best, and measure how kind its tiles were.",
        epilog="Exits with 1 and the reason if the replay cannot be read, or does not add up.",
    )
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--json", action="store_true", help="print the Analysis, as the API gives it")
    options = parser.parse_args(argv)
    if (replay := sound_replay(options.file)) is None:
        return 1
    analysis = analyse(replay)
    if options.json:
        sys.stdout.buffer.write(msgspec.json.encode({"game": replay.game, **msgspec.to_builtins(analysis)}) + b"\n")
    else:
        print(*_report(replay, analysis), sep="\n")
    return 0


def _report(replay: Replay, analysis: Analysis) -> Iterator[str]:
    size, in_points = replay.rules.size, not analysis.model.startswith("heuristic")
    yield f"{analysis.moves:,} moves on {size}x{size}, score {replay.score:,}, best tile {best_tile(replay.board)}"
    yield ""
    yield f"Accuracy      {'no move to judge' if analysis.accuracy is None else f'{analysis.accuracy}%'}"
    yield f"Luck          {_luck(analysis.luck)}"
    yield f"Inaccuracies  {analysis.inaccuracies:,}"
    yield f"Mistakes      {analysis.mistakes:,}"
    yield f"Blunders      {analysis.blunders:,}"
    yield f"Model         {analysis.model}{'' if in_points else ', a rule of thumb for large boards'}"
    if unjudged := analysis.moves - analysis.judged:
        yield f"Not judged    {unjudged:,}, among tiles too large for the model"
    boards = _boards_before(replay, {move.seq for move in analysis.worst})
    for move in analysis.worst:
        cost = f", by {move.loss:,} expected points" if in_points else ""
        yield ""
        yield f"Input {move.seq:,}, {move.judgement}: slid {move.action}, but {move.best} was better{cost}."
        yield from ("".join(f"{value or '.':>6}" for value in row) for row in to_rows(boards[move.seq]))


def _luck(luck: float | None) -> str:
    if luck is None:
        return "not measured, since the game had an undo"
    kind = "average" if abs(luck) < 1 else f"{'very ' if abs(luck) >= 2 else ''}{'good' if luck > 0 else 'bad'}"
    return f"{luck:+.1f} standard deviations ({kind})"


def _boards_before(replay: Replay, seqs: set[int]) -> dict[int, Board]:
    return {game.seq + 1: game.board for game, _ in playback(replay) if game.seq + 1 in seqs}
