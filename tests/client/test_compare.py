import pytest

from duel2048 import cli
from duel2048.client import compare, loading, offline, strategies
from duel2048.client.offline import Run
from duel2048.engine.game import new_game

BOT = """\
from duel2048.client import run_bot
from beside import ORDER

def cornered(board):
    return next(way for way in ORDER if way in board.legal)

def broken(board):
    return 1 / 0

run_bot(cornered, ["--help"])
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "nothing")  # so that what loading adds to the path is taken back
    (tmp_path / "beside.py").write_text('ORDER = "down", "left", "right", "up"')
    (tmp_path / "my bot.py").write_text(BOT, "utf-8-sig", newline="\r\n")
    return tmp_path / "my bot.py"


def side(score=0, won_at=None):
    return Run(new_game(bytes(32))._replace(score=score, won=bool(won_at), moves=10), won_at or 1000, 5)


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        (side(8), side(4), 0),
        (side(4), side(4), None),
        (side(8), side(4, won_at=900), 1),
        (side(4, won_at=800), side(8, won_at=900), 0),
        (side(won_at=900.1), side(won_at=900.7), None),
    ],
)
def test_two_runs_are_judged_as_a_duel(first, second, winner):
    assert offline.winner(first, second) == winner
    assert offline.winner(second, first) == (None if winner is None else 1 - winner)


def test_the_report_counts_a_draw_as_half_and_calls_only_a_clear_lead():
    duels = [(side(8), side(4))] * 6 + [(side(4), side(4))] * 2 + [(side(4), side(2000, won_at=5))] * 2
    lines = compare.report(["a", "b"], duels).splitlines()
    assert [line.split()[:4] for line in lines[1:3]] == [["a", "6", "0", "8"], ["b", "2", "2", "4"]]
    assert lines[-1] == "a takes 70% of the points (95% confidence interval: 40% to 89%). Too close to call."
    assert compare.report(["a", "b"], [duel[::-1] for duel in duels] * 10).endswith("b is stronger.")


def test_a_bots_own_file_is_played_on_the_same_seeds_without_going_online(file, capsys):
    assert cli.main(["compare", f"{file}:cornered", "casual", "--seeds", "5", "--mode", "mini"]) == 0
    players = loading.load(f"{file}:cornered"), strategies.casual
    duels = [[offline.run(player, number, "mini") for player in players] for number in range(5)]
    printed, expected = capsys.readouterr().out, compare.report([f"{file}:cornered", "casual"], duels)
    assert [line.rsplit(maxsplit=2)[0] for line in printed.splitlines()] == [  # less the CPU times
        line.rsplit(maxsplit=2)[0] for line in expected.splitlines()
    ]


def test_a_strategy_that_raises_gets_one_line_with_the_place(file, capsys):
    assert cli.main(["compare", "beginner", f"{file}:broken", "--jobs", "1"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.endswith(f"failed on seed 0: ZeroDivisionError: division by zero ({file}, line 8)")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("best", "nor one of beginner"),
        ("{file}", "neither file.py:function"),
        ("{file}x:cornered", "There is no file"),
        ("{file}:ORDER", "has no function ORDER"),
        ("{file}.txt:cornered", "SyntaxError"),
    ],
)
def test_a_name_that_gives_no_strategy_gets_one_line(file, capsys, name, message):
    file.with_suffix(".py.txt").write_text("def cornered(")
    with pytest.raises(SystemExit, match="2"):
        cli.main(["compare", "casual", name.format(file=file)])
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
