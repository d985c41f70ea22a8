"""How an arena scores duels, orders its players and pairs them. It is all pure."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple, TypeAlias
from uuid import UUID

Outcome: TypeAlias = Literal["win", "draw", "loss"]
# Of a duel that was not played, a player who did their part has a walkover, and one who failed in it a forfeit.
Unplayed: TypeAlias = Literal["walkover", "forfeit"]

POINTS: dict[Outcome, int] = {"win": 2, "draw": 1, "loss": 0}
WALKOVER_POINTS = 1
WINS_FOR_A_STREAK = 2
MOST_MEETINGS_RUNNING = 2
MEET_AGAIN_AFTER = timedelta(seconds=10)
# With 18 bits of points, a merit fits in 63.
_SCORE_BITS = 31
_NUMBER_BITS = 14
_SECOND_BITS = 11  # of those 18, in rounds


class Tally(NamedTuple):
    points: int = 0
    score: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    wins_in_a_row: int = 0
    walkovers: int = 0
    drew_last: bool = False

    @property
    def streak(self) -> bool:
        return self.wins_in_a_row >= WINS_FOR_A_STREAK

    def after(self, outcome: Outcome, score: int) -> "Tally":
        """A duel that is played on a streak counts double, so the draw that ends one is worth 2."""
        paid = 0 if outcome == "draw" and self.drew_last else POINTS[outcome]
        return self._replace(
            points=self.points + paid * (2 if self.streak else 1),
            score=self.score + score,
            wins=self.wins + (outcome == "win"),
            draws=self.draws + (outcome == "draw"),
            losses=self.losses + (outcome == "loss"),
            wins_in_a_row=self.wins_in_a_row + 1 if outcome == "win" else 0,
            drew_last=outcome == "draw",
        )


class Result(NamedTuple):
    """What one duel was for one of its players."""

    outcome: Outcome | Unplayed
    score: int
    opponent: int  # their standing's id
    always_pays: bool = False  # it is older than the rule on a draw after a draw


def tally_of(results: Iterable[Result]) -> Tally:
    """From all of a player's results, oldest first."""
    tally, paid_for = Tally(), set()
    for outcome, score, opponent, always_pays in results:
        if outcome == "walkover":
            points = tally.points + (0 if opponent in paid_for else WALKOVER_POINTS)
            tally = tally._replace(points=points, score=tally.score + score, walkovers=tally.walkovers + 1)
            paid_for.add(opponent)
        elif outcome == "forfeit":
            tally = tally._replace(score=tally.score + score, wins_in_a_row=0)
        else:
            tally = tally.after(outcome, score)
            tally = tally._replace(drew_last=False) if always_pays else tally
    return tally


def merit_of(tally: Tally, number: int) -> int:
    """Points, then score, then who entered first, as one number: so a rank is a count of one range of an index."""
    score = min(tally.score, (1 << _SCORE_BITS) - 1)
    return (tally.points << _SCORE_BITS | score) << _NUMBER_BITS | ((1 << _NUMBER_BITS) - 1 - number)


def merit_in_rounds(first: int, second: int, score: int, number: int) -> int:
    """The same, with two numbers in the place of the points."""
    return merit_of(Tally(first << _SECOND_BITS | second, score), number)


class Waiting(NamedTuple):
    user_id: UUID
    points: int
    queued_at: datetime
    last_opponent_id: UUID | None = None
    meetings_running: int = 0


Pair: TypeAlias = tuple[Waiting, Waiting]


def pair_all(waiting: Sequence[Waiting], now: datetime, *, others_play: bool) -> list[Pair]:
    """The longest wait chooses first, so whoever sat out the last round does not sit out this."""
    in_order = sorted(waiting, key=lambda player: (player.queued_at, player.user_id))
    if len(in_order) == 2 and (not others_play or _may_meet_again(in_order[0], in_order[1], now)):
        return [(in_order[0], in_order[1])]
    # By points, so that a choice costs a look at each number of points and not at each player.
    free: dict[int, OrderedDict[UUID, Waiting]] = defaultdict(OrderedDict)
    for player in in_order:
        free[player.points][player.user_id] = player
    pairs, left = [], []
    for player in in_order:
        if free[player.points].pop(player.user_id, None):
            firsts = (
                next((one for one in group.values() if not _just_met(player, one)), None) for group in free.values()
            )
            if partner := _nearest(player, list(filter(None, firsts))):
                del free[partner.points][partner.user_id]
                pairs.append((player, partner))
            else:
                left.append(player)
    return _make_room(pairs, *left) if len(left) == 2 else pairs


def _may_meet_again(one: Waiting, later: Waiting, now: datetime) -> bool:
    """Without the limit, two pairs that began at different times would each meet only itself, to the end."""
    meetings = max(a.meetings_running * (a.last_opponent_id == b.user_id) for a, b in ((one, later), (later, one)))
    return meetings < MOST_MEETINGS_RUNNING and now - later.queued_at >= MEET_AGAIN_AFTER


def _make_room(pairs: list[Pair], one: Waiting, other: Waiting) -> list[Pair]:
    """The last two have just met. Rather than both sit out, they share the pair that is nearest to them."""
    swaps = (
        (_gap(one, first) + _gap(other, second), index, [(one, first), (other, second)])
        for index, pair in enumerate(pairs)
        for first, second in (pair, (pair[1], pair[0]))
        if not _just_met(one, first) and not _just_met(other, second)
    )
    if best := min(swaps, key=lambda swap: swap[0], default=None):
        _, index, both = best
        return pairs[:index] + both + pairs[index + 1 :]
    return pairs


def _nearest(player: Waiting, others: list[Waiting]) -> Waiting | None:
    """The closest in points; of equals, whoever has waited longest."""
    return min(others, key=lambda other: (_gap(player, other), other.queued_at), default=None)


def _just_met(one: Waiting, other: Waiting) -> bool:
    return one.last_opponent_id == other.user_id or other.last_opponent_id == one.user_id


def _gap(one: Waiting, other: Waiting) -> int:
    return abs(one.points - other.points)
