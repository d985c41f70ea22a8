"""Ratings, statistics, boards and standings, worked out from the duels alone. It shares no code with the server."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from openskill.models import PlackettLuce

from tools.chaos.ledger import Board, StoredDuel, StoredSeat

POINTS_PER_MU = 60
PROVISIONAL_DUELS = 5
FEWEST_MOVES = 10


class Mark(NamedTuple):
    user: str
    value: int
    game: str | None
    at: datetime


class Recount:
    def __init__(self, duels: Iterable[StoredDuel]) -> None:
        """`duels` are in the order that they ended."""
        self.rating_changes: dict[str, int] = {}  # by game
        self.outcomes: dict[str, Counter[str]] = defaultdict(Counter)  # by user
        self._model = PlackettLuce()
        self._skills = defaultdict(self._model.rating)  # type: ignore[var-annotated]
        self._rated_at: dict[str, list[datetime]] = defaultdict(list)
        self._scores: dict[str | None, list[Mark]] = defaultdict(list)  # by mode
        for duel in duels:
            if duel.status == "finished" and duel.finished_at and duel.players == duel.seats:
                self._count(duel, duel.finished_at)

    def rating(self, user: str) -> int:
        return round(float(self._skills[user].mu) * POINTS_PER_MU)

    def board(self, board: Board, now: datetime) -> list[Mark]:
        if board.name == "rating":
            known = {user: times[-1] for user, times in self._rated_at.items() if len(times) >= PROVISIONAL_DUELS}
            marks = [Mark(user, self.rating(user), None, at) for user, at in known.items()]
        else:
            first_day = now.date() - timedelta(now.weekday() if board.period == "week" else 0)
            marks = [mark for mark in self._scores[board.mode] if board.period == "all" or mark.at.date() >= first_day]
        best: dict[str, Mark] = {}
        for mark in sorted(marks, key=lambda mark: (-mark.value, mark.at, mark.user)):
            best.setdefault(mark.user, mark)
        return list(best.values())

    def _count(self, duel: StoredDuel, at: datetime) -> None:
        for seat in duel.seats:
            self.outcomes[seat.user]["draw" if not duel.winner else "win" if duel.winner == seat.user else "loss"] += 1
            if duel.kind == "quick" and seat.score:
                self._scores[duel.mode].append(Mark(seat.user, seat.score, seat.game, at))
        if duel.rated and was_played(duel) and not duel.interrupted:
            teams = [[self._skills[seat.user]] for seat in duel.seats]
            before = [self.rating(seat.user) for seat in duel.seats]
            rated = self._model.rate(teams, scores=[float(duel.winner == seat.user) for seat in duel.seats])
            for seat, was, (skill,) in zip(duel.seats, before, rated, strict=True):
                self._skills[seat.user] = skill
                self._rated_at[seat.user].append(at)
                self.rating_changes[seat.game] = self.rating(seat.user) - was


def was_played(duel: StoredDuel) -> bool:
    return duel.reason == "tile" or min(seat.moves for seat in duel.seats) >= FEWEST_MOVES


def recount_arena(duels: list[StoredDuel], entered: list[str]) -> list[tuple[object, ...]]:
    """Best first: each user, points, score, wins, draws, losses and walkovers."""
    outcomes: dict[str, str] = defaultdict(str)  # by user, a letter for each duel; f where they failed to play it
    walked_over: dict[str, list[str]] = defaultdict(list)
    points, scores = Counter[str](), Counter[str]()
    for duel in duels:
        for seat, other in (duel.seats, duel.seats[::-1]) if duel.finished_at and not duel.interrupted else ():
            scores[seat.user] += seat.score
            earlier = outcomes[seat.user]
            if was_played(duel):
                outcome = "d" if not duel.winner else "w" if duel.winner == seat.user else "l"
                if not (outcome == "d" and earlier.rstrip("f").endswith("d")):
                    points[seat.user] += "ldw".index(outcome) * (2 if earlier.endswith("ww") else 1)
                outcomes[seat.user] += outcome
            elif _has_walkover(duel, seat, other):
                points[seat.user] += other.user not in walked_over[seat.user]
                walked_over[seat.user].append(other.user)
            elif duel.status == "finished" or seat.aborted:
                outcomes[seat.user] += "f"
    return [
        (user, points[user], scores[user], *(outcomes[user].count(each) for each in "wdl"), len(walked_over[user]))
        for user in sorted(dict.fromkeys([*entered, *outcomes]), key=lambda user: (-points[user], -scores[user]))
    ]


def _has_walkover(duel: StoredDuel, seat: StoredSeat, other: StoredSeat) -> bool:
    if duel.status == "aborted":
        return seat.ready and other.aborted and not seat.aborted
    return duel.winner == seat.user if duel.reason == "resigned" else seat.moves >= FEWEST_MOVES
