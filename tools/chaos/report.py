"""A run's figures and the checker's verdicts, as text."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tools.chaos.checker import Invariant
from tools.chaos.run import Run

EXAMPLES = 3


def figures(run: Run) -> Iterator[str]:
    ledger, diaries = run.evidence.ledger, run.evidence.diaries.values()
    acknowledged = sum(diary.acknowledged for diary in diaries)
    seats = [seat for duel in ledger.duels for seat in duel.seats]
    inputs = {seat: len(ledger.replays[seat.game].get("actions", ())) for seat in seats}
    stored = sum(count for seat, count in inputs.items() if not seat.house)
    rated = sum(duel.rated for duel in ledger.duels)
    yield f"{len(diaries)} clients duelled for {run.seconds:.0f} s"
    yield f"Faults: {_tally(fault.kind for fault in run.struck)}"
    yield f"Aimed at: {_tally(fault.target.partition('-')[0] for fault in run.struck)}"
    yield f"Replies lost after their commit: {_tally(run.cuts.elements())}"
    yield f"Writes that found the disk full: {run.refused_writes:,}"
    yield f"Told that the server is full: {sum(diary.told_busy for diary in diaries):,} times"
    yield f"Inputs: {acknowledged:,} acknowledged, {stored:,} stored; {sum(inputs.values()) - stored:,} by the server"
    yield f"Duels: {_tally(duel.reason or 'unfinished' for duel in ledger.duels)}"
    yield f"By kind: {_tally(duel.kind for duel in ledger.duels)}; {rated:,} rated"
    yield f"By mode: {_tally(duel.mode or 'other rules' for duel in ledger.duels)}"
    yield f"Results followed: {len(run.evidence.followed):,}"
    yield f"Apps revoked: {_tally(each.way for each in run.evidence.revocations)}"
    yield f"Their sockets closed by: {_tally(each.closed_by or 'nothing' for each in run.evidence.revocations)}"
    yield f"Called-off duels that a client found only in its history: {sum(diary.looked_up for diary in diaries)}"
    yield f"Checked: {len(ledger.replays):,} replays, {sum(map(len, ledger.boards.values())):,} leaderboard rows"
    yield f"Players held off the boards as cheats: {len(ledger.held):,}"
    yield f"Arenas: {len(ledger.arenas):,}, with {sum(len(arena.standings) for arena in ledger.arenas):,} standings"


def verdicts(violations: dict[Invariant, list[str]]) -> Iterator[str]:
    for invariant, lines in violations.items():
        yield f"FAILED  {invariant.__doc__} ({len(lines):,})" if lines else f"ok      {invariant.__doc__}"
        yield from (f"          {line[:300]}" for line in lines[:EXAMPLES])


def _tally(names: Iterable[str]) -> str:
    counts = Counter(names)
    parts = ", ".join(f"{count:,} {name}" for name, count in counts.most_common())
    return f"{counts.total():,} ({parts})" if counts else "0"
