"""A run's figures and the checker's verdicts, as text."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tools.chaos.checker import Invariant
from tools.chaos.run import Run

EXAMPLES = 3


def figures(run: Run) -> Iterator[str]:
    ledger, diaries = run.evidence.ledger, run.evidence.diaries.values()
    acknowledged = sum(diary.acknowledged for diary in diaries)
    stored = sum(len(replay.get("actions", ())) for replay in ledger.replays.values())
    rated = sum(duel.rated for duel in ledger.duels)
    yield f"{len(diaries)} clients duelled for {run.seconds:.0f} s"
    yield f"Faults: {_tally(fault.kind for fault in run.struck)}"
    yield f"Aimed at: {_tally(fault.target.partition('-')[0] for fault in run.struck)}"
    yield f"Replies lost after their commit: {_tally(run.cuts.elements())}"
    yield f"Inputs: {acknowledged:,} acknowledged, {stored:,} stored"
    yield f"Duels: {_tally(duel.reason or 'unfinished' for duel in ledger.duels)}"
    yield f"By kind: {_tally(duel.kind for duel in ledger.duels)}; {rated:,} rated"
    yield f"Called-off duels that a client found only in its history: {sum(diary.looked_up for diary in diaries)}"
    yield f"Checked: {len(ledger.replays):,} replays, {sum(map(len, ledger.boards.values())):,} leaderboard rows"


def verdicts(violations: dict[Invariant, list[str]]) -> Iterator[str]:
    for invariant, lines in violations.items():
        yield f"FAILED  {invariant.__doc__} ({len(lines):,})" if lines else f"ok      {invariant.__doc__}"
        yield from (f"          {line[:300]}" for line in lines[:EXAMPLES])


def _tally(names: Iterable[str]) -> str:
    counts = Counter(names)
    parts = ", ".join(f"{count:,} {name}" for name, count in counts.most_common())
    return f"{counts.total():,} ({parts})" if counts else "0"
