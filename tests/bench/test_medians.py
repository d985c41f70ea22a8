from tools.bench.medians import summarise
from tools.bench.report import Report


def rows(moves, seconds, *, warning=False):
    report = Report()
    report.heading("Steady")
    if warning:
        report.note("Warning", "the driver was near its own limit")
    report.at_least(f"Moves a second, over {moves / 1000:.1f} s", moves, 1500)
    report.times("Acknowledgement", [seconds, 2 * seconds])
    report.heading("Churning")
    report.times("Acknowledgement", [0])
    return report.rows


def test_runs_give_each_figures_median():
    assert summarise([[rows(1000, 0.003, warning=True)], [rows(9000, 0.001)], [rows(2000, 0.002)]]) == [
        ["Steady", "", ""],
        ["  Moves a second, over 2.0 s", "2,000", "at least 1,500: met in 2 of 3"],
        ["  Acknowledgement", "p50 2.0, p99 4.0, max 4.0 ms", ""],
        ["Churning", "", ""],
        ["  Acknowledgement", "p50 0.0, p99 0.0, max 0.0 ms", ""],
    ]


def test_ratios_are_taken_within_a_run():
    runs = [[rows(before, 0.004), rows(after, 0.001)] for before, after in [(1000, 3000), (2000, 1000), (3000, 9000)]]
    _, moves, times, _, zeros = summarise(runs)
    assert moves[1:4] == ["2,000", "3,000", "3.00"]
    assert times[3] == "0.25, 0.25, 0.25"
    assert zeros[3] == "-, -, -"
