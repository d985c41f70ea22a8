"""A scenario's figures and faults, and how they are printed."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table

_VERDICTS = {None: "", True: ": [green]met[/]", False: ": [red]missed[/]"}


class BenchError(Exception):
    """The run cannot go on."""


def percentile(samples: Sequence[float], percent: float) -> float:
    """By nearest rank."""
    if not samples:
        raise BenchError("a timed part has no samples; make it longer")
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]


class Row(NamedTuple):
    measure: str
    figure: str = ""  # a heading has none
    target: str = ""
    met: bool | None = None


class Report:
    def __init__(self) -> None:
        self.faults: Counter[str] = Counter()
        self.rows: list[Row] = []

    def fault(self, what: str, times: int = 1) -> None:
        if times:
            self.faults[what] += times

    def heading(self, text: str) -> None:
        self.rows.append(Row(text))

    def note(self, measure: str, figure: str, target: str = "", *, met: bool | None = None) -> None:
        self.rows.append(Row(f"  {measure}", figure, target, met))

    def at_most(self, measure: str, value: float, most: float, unit: str) -> None:
        self.note(measure, f"{value:,.2f}{unit}", f"at most {most:,g}{unit}", met=value <= most)

    def at_least(self, measure: str, value: float, least: float) -> None:
        self.note(measure, f"{value:,.0f}", f"at least {least:,g}", met=value >= least)

    def times(self, measure: str, seconds: Sequence[float]) -> None:
        p50, p99, most = (percentile(seconds, percent) * 1000 for percent in (50, 99, 100))
        self.note(measure, f"p50 {p50:.1f}, p99 {p99:.1f}, max {most:.1f} ms (of {len(seconds):,})")

    def show(self) -> None:
        if self.rows:
            lines = [(row.measure, row.figure, row.target + _VERDICTS[row.met]) for row in self.rows]
            print_table(("Measure", "Figure", "Target"), lines)
        for what, times in self.faults.items():
            _console().print(f"FAILED: {what} ({times:,})", style="red", markup=False)


def print_table(columns: Sequence[str], lines: Sequence[Sequence[str]]) -> None:
    """A line with only its first cell is a heading."""
    table = Table(*columns, box=box.SIMPLE_HEAD)
    for line in lines:
        table.add_row(*line, style=None if any(line[1:]) else "bold")
    _console().print(table)


def _console() -> Console:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = 200
    return console
