"""What the driver sent to each game and when it heard back. Every figure about moves is worked out from these."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from duel2048.engine.board import Direction
from tools.bench.rig import Rig, Window


@dataclass(slots=True, eq=False)
class Track:
    game: str
    duel: str
    script: Sequence[Direction] = ()  # none if the server chose the seed
    score: int = 0  # as last acknowledged
    # One item for each move, in order.
    slides: list[Direction] = field(default_factory=list)
    due: list[float] = field(default_factory=list)
    acknowledged: list[float] = field(default_factory=list)
    seen: list[float] = field(default_factory=list)  # by the opponent

    def see(self, seq: int, moment: float) -> None:
        """Progress is merged, so one frame can show several moves."""
        self.seen += [moment] * (seq - len(self.seen))


def moves_in(tracks: Iterable[Track], window: Window) -> int:
    return sum(moment in window for track in tracks for moment in track.acknowledged)


def ack_times(tracks: Iterable[Track], window: Window) -> list[float]:
    """Of the moves that were due in the window, however long after it they were answered."""
    return [at - due for t in tracks for due, at in zip(t.due, t.acknowledged, strict=False) if due in window]


def opponent_lags(tracks: Iterable[Track], window: Window) -> list[float]:
    return [at - due for t in tracks for due, at in zip(t.due, t.seen, strict=False) if due in window]


def report_moves(rig: Rig, tracks: Sequence[Track], window: Window, at_least: float | None = None) -> None:
    moves, report = moves_in(tracks, window), rig.report
    measure = f"Moves a second, over {window.seconds:.1f} s"
    if at_least:
        report.at_least(measure, moves / window.seconds, at_least)
    else:
        report.note(measure, f"{moves / window.seconds:,.0f}")
    report.times("Acknowledgement", ack_times(tracks, window))
    if lags := opponent_lags(tracks, window):
        report.times("Opponent sees the move", lags)
    if moves:
        parts = [part for part in ("server", "Postgres", "Redis", "driver") if part in window.cpu]
        costs = (f"{part} {window.cpu_seconds(part) / moves * 1e6:,.0f}" for part in parts)
        report.note("CPU per move, µs", ", ".join(costs))
    rig.report_cpu(window)
