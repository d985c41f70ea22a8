"""Writing what a tournament's pairings decide, and the standings that follow. Callers hold the arena's lock."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple, cast
from uuid import UUID

from duel2048.arenas import queries, reading, verdicts
from duel2048.arenas.formats import Meeting, Progress
from duel2048.arenas.models import Arena, Pairing, Standing
from duel2048.arenas.rules import merit_in_rounds
from duel2048.arenas.verdicts import Attempt, Outcome, Verdict
from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.common.database.rows import save_all
from duel2048.duels.models import Seat

SECONDS_TO_COME = 60

_COUNTED = ("points", "score", "wins", "draws", "losses", "walkovers", "byes", "out", "merit")


class _Side(NamedTuple):
    entry_id: int
    user_id: UUID
    part: str
    score: int
    winner_id: UUID | None
    played: bool
    voided: bool


def judge(pairs: Sequence[Sequence[Standing]]) -> None:
    """A duel of each of these pairs has ended, or what it counts for has changed."""
    for arena_id in {first.arena_id for first, _ in pairs}:
        ids = {(first.id, second.id) for first, second in pairs if first.arena_id == arena_id}
        arena, attempts = reading.find(arena_id), _attempts_of([first for first, _ in ids])
        found = queries.pairings_with(keys(first for first, _ in ids))
        pairings = [each for each in found if (each.first_id, each.second_id) in ids]
        for pairing in pairings:
            assert pairing.second_id
            _judge(arena, pairing, attempts[pairing.first_id, pairing.second_id])
        save(arena, pairings)


def _judge(arena: Arena, pairing: Pairing, attempts: Sequence[Attempt]) -> None:
    now = clock.now()
    round_lasts = pairing.round == arena.round and arena.is_open(now)
    verdict, pairing.draws = verdicts.of_duels(arena.system, attempts), verdicts.draws_in(attempts)
    if pairing.outcome and arena.system.eliminates and not round_lasts:  # whoever went on has gone on
        if verdict and verdict.winner == pairing.winning_side:
            pairing.decide(verdict)
        elif pairing.duel and pairing.duel.voided:
            pairing.decide(Verdict("void", pairing.winning_side))
    elif verdict:
        pairing.decide(verdict)
    elif round_lasts or not pairing.outcome:
        pairing.outcome, pairing.winning_side = "", None
        if pairing.duel and pairing.duel.over:
            pairing.due_at = pairing.due_at or clock.deadline(now, SECONDS_TO_COME)


def save(arena: Arena, pairings: Sequence[Pairing]) -> None:
    """With the standings of their players."""
    save_all(pairings, ("outcome", "winning_side", "draws", "due_at"))
    recount(arena, [entry for each in pairings for entry in (each.first_id, each.second_id) if entry])


def recount(arena: Arena, standing_ids: Collection[int]) -> None:
    """All but their tie-breaks, which depend on everyone else's points."""
    rows = {row.id: row for row in queries.standings_by_id(keys(standing_ids))}
    for row in rows.values():
        row.points = row.score = row.wins = row.draws = row.losses = row.walkovers = row.byes = 0
        row.out = False
    for pairing in queries.pairings_with(keys(rows)):
        for side, entry in enumerate((pairing.first_id, pairing.second_id)):
            if entry and entry in rows:
                _add_pairing(rows[entry], side, pairing, eliminates=arena.system.eliminates)
    for pair, attempts in _attempts_of(rows).items():
        for side, entry in enumerate(pair):
            for attempt in attempts if entry in rows else ():
                _add_attempt(rows[entry], side, attempt)
    for row in rows.values():
        row.merit = _merit_of(arena, row)
    save_all(list(rows.values()), _COUNTED)


def break_ties(arena: Arena) -> None:
    """It reads the whole tournament, so it is done as a round ends and not with each duel."""
    tiebreaks, changed = arena.system.tiebreaks(progress_of(arena)), []
    for row in arena.standings.all():
        if row.seed and row.tiebreak != (tiebreak := tiebreaks.get(row.seed, 0)):
            row.tiebreak = tiebreak
            row.merit = _merit_of(arena, row)
            changed.append(row)
    save_all(changed, ("tiebreak", "merit"))


def progress_of(arena: Arena) -> Progress:
    rows = arena.standings.exclude(seed=None).values_list("id", "seed", "shown", "user__deleted")
    seeds = {key: seed for key, seed, _, _ in rows if seed}
    meetings = []
    columns = ("round", "first_id", "second_id", "outcome", "winning_side", "draws")
    for number, first, second, outcome, side, draws in arena.pairings.order_by("id").values_list(*columns):
        winner = None if side is None else seeds[(first, second)[side]]
        points = verdicts.points_of(Verdict(cast(Outcome, outcome), side), draws)
        meetings.append(Meeting(number, seeds[first], seeds.get(second), winner, points))
    return Progress(len(seeds), meetings, {seeds[key] for key, _, shown, deleted in rows if deleted or not shown})


def _merit_of(arena: Arena, row: Standing) -> int:
    """In a knockout, no number of draws puts a player above one who has gone further."""
    order = (2 * row.tiebreak + (not row.out), row.points) if arena.system.eliminates else (row.points, row.tiebreak)
    return merit_in_rounds(*order, row.score, row.number)


def _add_pairing(row: Standing, side: int, pairing: Pairing, *, eliminates: bool) -> None:
    row.points += pairing.points[side]
    if verdict := pairing.verdict:
        row.walkovers += verdict == Verdict("walkover", side)
        row.byes += verdict.outcome == "bye"
        row.out |= eliminates and verdict.winner != side


def _add_attempt(row: Standing, side: int, attempt: Attempt) -> None:
    row.score += 0 if attempt.voided else attempt.scores[side]
    if attempt.played and not attempt.voided:
        row.wins += attempt.winner == side
        row.draws += attempt.winner is None
        row.losses += attempt.winner == 1 - side


def _attempts_of(standing_ids: Collection[int]) -> dict[tuple[int, int], list[Attempt]]:
    """Oldest first, by the two standings. No two are paired twice, so all their duels are of one pairing."""
    rows = list(map(_Side._make, queries.seats_of_attempts(keys(standing_ids))))
    attempts: dict[tuple[int, int], list[Attempt]] = defaultdict(list)
    for first, second in zip(rows[::2], rows[1::2], strict=True):
        failed = [seat.part == Seat.Part.FAILED for seat in (first, second)]
        if first.played:
            winner = {first.user_id: 0, second.user_id: 1}.get(first.winner_id) if first.winner_id else None
        elif any(failed):
            winner = None if all(failed) else failed.index(False)
        else:
            continue  # the server was at fault
        scores = (first.score, second.score)
        attempts[first.entry_id, second.entry_id].append(Attempt(first.played, winner, scores, first.voided))
    return attempts
