"""Who a waiting player should meet. Pure."""

import math
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import TypeAlias
from uuid import UUID

from duel2048.lobby.models import Ticket

ANYONE_AFTER_SECONDS = 5
FIRST_REACH = 100
REACH_PER_SECOND = 100
MEET_AGAIN_AFTER = timedelta(seconds=10)

Pair: TypeAlias = tuple[Ticket, Ticket]


def reach(ticket: Ticket, now: datetime) -> float:
    """The widest gap in rating that this ticket accepts by now."""
    waited = (now - ticket.queued_at).total_seconds()
    return math.inf if waited >= ANYONE_AFTER_SECONDS else FIRST_REACH + REACH_PER_SECOND * max(0, waited)


def choose(ticket: Ticket, others: Iterable[Ticket], now: datetime) -> Ticket | None:
    """The nearest of those that either side accepts."""
    in_reach = (other for other in others if _gap(ticket, other) <= max(reach(ticket, now), reach(other, now)))
    return nearest(ticket, in_reach)


def nearest(ticket: Ticket, others: Iterable[Ticket]) -> Ticket | None:
    """The closest rating; of equals, whoever has waited longest."""
    return min(others, key=lambda other: (_gap(ticket, other), other.queued_at), default=None)


def pair_all(
    waiting: Sequence[Ticket], last_opponents: Mapping[UUID, UUID | None], now: datetime, *, others_play: bool
) -> list[Pair]:
    """An arena's round. The longest wait chooses first, so whoever sat out the last round does not sit out this."""

    def just_met(one: Ticket, other: Ticket) -> bool:
        return last_opponents.get(one.user_id) == other.user_id or last_opponents.get(other.user_id) == one.user_id

    in_order = sorted(waiting, key=lambda ticket: (ticket.queued_at, ticket.user_id))
    if len(in_order) == 2 and (not others_play or now - in_order[1].queued_at >= MEET_AGAIN_AFTER):
        return [(in_order[0], in_order[1])]
    # By rating, so that a choice costs a look at each rating and not at each ticket.
    free: dict[int, OrderedDict[UUID, Ticket]] = defaultdict(OrderedDict)
    for ticket in in_order:
        free[ticket.rating][ticket.user_id] = ticket
    pairs, left = [], []
    for ticket in in_order:
        if free[ticket.rating].pop(ticket.user_id, None):
            firsts = (
                next((one for one in group.values() if not just_met(ticket, one)), None) for group in free.values()
            )
            if partner := nearest(ticket, filter(None, firsts)):
                del free[partner.rating][partner.user_id]
                pairs.append((ticket, partner))
            else:
                left.append(ticket)
    return _make_room(pairs, (left[0], left[1]), just_met) if len(left) == 2 else pairs


def _make_room(pairs: list[Pair], left: Pair, just_met: Callable[[Ticket, Ticket], bool]) -> list[Pair]:
    """The last two have just met. Rather than both sit out, they share the pair that is nearest to them."""
    one, other = left
    swaps = (
        (_gap(one, first) + _gap(other, second), place, [(one, first), (other, second)])
        for place, pair in enumerate(pairs)
        for first, second in (pair, (pair[1], pair[0]))
        if not just_met(one, first) and not just_met(other, second)
    )
    if best := min(swaps, key=lambda swap: swap[0], default=None):
        _, place, both = best
        return pairs[:place] + both + pairs[place + 1 :]
    return pairs


def _gap(one: Ticket, other: Ticket) -> int:
    return abs(one.rating - other.rating)
