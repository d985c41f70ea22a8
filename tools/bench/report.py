"""A scenario's figures and faults, and how they are printed."""

import math
from collections import Counter
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table


class BenchError(Exception):
    """The run cannot go on."""


def percentile(samples: Sequence[float], percent: float) -> float:
    """By nearest rank."""
    if not samples:
        raise BenchError("a timed part has no samples; make it longer")
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]


class Report:
    def __init__(self) -> None:
        self.faults: Counter[str] = Counter()
        self._table = Table("Measure", "Figure", "Target", box=box.SIMPLE_HEAD)

    def fault(self, what: str, times: int = 1) -> None:
        if times:
            self.faults[what] += times

    def heading(self, text: str) -> None:
        self._table.add_row(text, style="bold")

    def note(self, measure: str, figure: str, target: str = "") -> None:
        self._table.add_row(f"  {measure}", figure, target)

    def at_most(self, measure: str, value: float, most: float, unit: str) -> None:
        self.note(measure, f"{value:,.2f}{unit}", f"at most {most:,g}{unit}: {_verdict(value <= most)}")

    def at_least(self, measure: str, value: float, least: float) -> None:
        self.note(measure, f"{value:,.0f}", f"at least {least:,g}: {_verdict(value >= least)}")

    def times(self, measure: str, seconds: Sequence[float]) -> None:
        p50, p99, most = (percentile(seconds, percent) * 1000 for percent in (50, 99, 100))
        self.note(measure, f"p50 {p50:.1f}, p99 {p99:.1f}, max {most:.1f} ms (of {len(seconds):,})")

    def show(self) -> None:
        console = Console(highlight=False)
        if not console.is_terminal:
            console.width = 140
        if self._table.rows:
            console.print(self._table)
        for what, times in self.faults.items():
            console.print(f"FAILED: {what} ({times:,})", style="red", markup=False)


def _verdict(met: bool) -> str:
    return "[green]met[/]" if met else "[red]missed[/]"
