"""Judging moves and measuring luck, with no server."""

import json
import statistics

import msgspec
import pytest

from duel2048.cli import main
from duel2048.engine import tiles
from duel2048.engine.analysis.games import Progress, analyse, totals_of
from duel2048.engine.analysis.judging import judge
from duel2048.engine.analysis.results import Luck, Move, Totals
from duel2048.engine.board import from_rows, slide, to_rows
from duel2048.engine.evaluator.lookahead import evaluate
from duel2048.engine.game import UNDO_LIMIT, new_game, play
from duel2048.engine.replay import playback
from duel2048.engine.tiles import Spawn
from tests.support.analysis import replay_of

TIDY = from_rows([[512, 256, 128, 64], [4, 8, 16, 32], [2, 4, 8, 2], [0, 0, 0, 0]])
OPEN = from_rows([[512, 256, 128, 64], [4, 8, 16, 32], [2, 2, 0, 4], [0, 0, 0, 0]])


def each_tile(board, action):
    """The move with every tile that could follow it, and that tile's chance."""
    slid, size = slide(board, action)[0], len(to_rows(board))
    return [
        (Move(1, board, 0, action, Spawn(*divmod(cell, size), value)), chance / slid.count(0))
        for cell in range(len(slid))
        if not slid[cell]
        for value, chance in ((2, 0.9), (4, 0.1))
    ]


def judged(move, winning_tile=None):
    totals = Totals()
    return judge([move], totals, winning_tile)[0], totals


def standing_moves(replay):
    moves, before = [], None
    for game, step in playback(replay):
        if step and step.spawn:
            moves.append(Move(step.seq, before.board, before.score, step.action, step.spawn))
        elif step and step.action == "undo":
            moves.pop()
        before = game
    return moves


def test_a_move_is_judged_the_same_whatever_tile_followed():
    values = evaluate(OPEN)
    found = [judged(move) for move, _ in each_tile(OPEN, "down")]
    [(move, accuracy)] = {(move, totals.accuracy) for move, totals in found}
    assert (move.best, move.loss) == (max(values, key=values.get), round(max(values.values()) - values["down"]))
    assert move.judgement
    assert accuracy < 50
    assert len({totals.luck for _, totals in found}) > 1


@pytest.mark.parametrize("board", [OPEN, bytes([1] + [0] * 8), bytes([1, 2, 3] + [0] * 22)])
def test_the_luck_of_a_move_has_a_mean_of_nought_and_the_variance_that_it_states(board):
    outcomes = [(judged(move)[1].luck, chance) for move, chance in each_tile(board, "down")]
    [variance] = {luck.variance for luck, _ in outcomes}
    assert variance > 0
    assert sum(chance * luck.surplus for luck, chance in outcomes) == pytest.approx(0, abs=1e-12)
    assert sum(chance * luck.surplus**2 for luck, chance in outcomes) == pytest.approx(variance)


def test_a_player_who_sees_the_next_tile_is_very_lucky():
    game, totals, moves = new_game(bytes(32), in_duel=True), Totals(), []
    while game.moves < 400:
        outcomes = [play(game, way) for way in evaluate(game.board, 0)]
        after, step = max(outcomes, key=lambda it: it[0].score + max(evaluate(it[0].board, 0).values(), default=0))
        moves.append(Move(step.seq, game.board, game.score, step.action, step.spawn))
        game = after
    judge(moves, totals)
    assert totals.luck.deviations > 4


def test_a_forced_move_shows_no_skill():
    move, totals = judged(each_tile(TIDY, "down")[0][0])
    assert (move.best, move.loss, totals.judged, totals.accuracy) == ("down", 0, 1, None)


def test_nothing_is_judged_among_tiles_that_the_model_seldom_reached():
    move, totals = judged(each_tile(b"\x10" + OPEN[1:], "down")[0][0])
    assert (move.best, move.loss, move.judgement) == (None, None, None)
    assert (totals.moves, totals.judged, totals.accuracy, totals.worst) == (1, 0, None, [])


def test_the_slide_that_wins_a_duel_is_the_best():
    board = from_rows([[256, 256, 64, 16], [4, 8, 16, 32], [2, 2, 0, 4], [0, 0, 0, 0]])
    move = each_tile(board, min(["left", "right"], key=evaluate(board).get))[0][0]
    assert judged(move)[0].loss > 0
    assert judged(move, winning_tile=512)[0].loss == 0


def test_stronger_players_are_more_accurate():
    def median(level):
        return statistics.median(analyse(replay_of(level, inputs=250, seed=bytes([n]) * 32)).accuracy for n in range(7))

    assert median("beginner") < median("casual") < median("strong") < median("master")


def test_only_the_moves_that_stand_are_judged_and_an_undo_leaves_no_luck():
    replay = replay_of(inputs=500, undos=0.1, any_key=0.05)
    wanted = Totals(luck=None)
    judge(standing_moves(replay), wanted)
    assert wanted.moves < 450
    assert totals_of(replay) == wanted


@pytest.mark.parametrize("step", [97, 700])
def test_stored_slices_give_the_whole_even_across_the_deepest_undo(step):
    start = replay_of(size=5, inputs=450)
    actions = (*start.actions, *["undo"] * UNDO_LIMIT, "left", "up", "undo", "down")
    progress, found = Progress.at_start(new_game(start.seed, rules=start.rules)), []
    for first in range(0, len(actions), step):
        progress.play(start.seed, actions[first : first + step])
        found += progress.judge_settled()
        progress.conclude()
        progress = msgspec.json.decode(msgspec.json.encode(progress), type=Progress)
        assert len(progress.recent) <= UNDO_LIMIT
    rest, totals = progress.conclude()
    wanted = Totals(luck=None)
    assert found + rest == judge(standing_moves(start._replace(actions=actions)), wanted)
    assert totals == wanted


def test_a_game_with_no_moves():
    analysis = analyse(replay_of(inputs=0))
    assert (analysis.moves, analysis.accuracy, analysis.luck, analysis.worst) == (0, None, 0, [])
    assert Luck().deviations == 0


@pytest.fixture
def file(tmp_path):
    replay = replay_of("beginner")
    fields = {"format": 1, "game": "g", "size": 4, "seed": replay.seed.hex(), "actions": replay.actions}
    fields |= {"commitment": tiles.commitment(replay.seed), "score": replay.score, "board": to_rows(replay.board)}
    (tmp_path / "replay.json").write_text(json.dumps(fields))
    return tmp_path / "replay.json"


def test_the_report_draws_the_board_before_each_of_the_worst_moves(file, capsys):
    replay = replay_of("beginner")
    analysis = analyse(replay)
    worst = analysis.worst[0]
    assert main(["analyse", str(file)]) == 0
    summary, figures, first, *others = capsys.readouterr().out.split("\n\n")
    assert summary.startswith(f"{analysis.moves} moves on 4x4")
    assert f"{analysis.accuracy}%" in figures
    words, *rows = first.splitlines()
    assert f"Input {worst.seq}, blunder: slid {worst.action}, but {worst.best} was better" in words
    drawn = from_rows([[int(cell.replace(".", "0")) for cell in row.split()] for row in rows])
    assert drawn == standing_moves(replay)[worst.seq - 1].board
    assert len(others) == len(analysis.worst) - 1


@pytest.mark.parametrize(("change", "reason"), [({"score": 1}, "the score is wrong"), ({"size": 9}, "Cannot read")])
def test_a_bad_replay_is_not_analysed(file, capsys, change, reason):
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    assert main(["analyse", str(file), "--json"]) == 1
    printed = capsys.readouterr()
    assert (printed.out, reason in printed.err) == ("", True)
