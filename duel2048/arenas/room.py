"""How many duels an arena makes at a time.

A duel's load comes seconds after it is made, so all at once would overfill a server before it could say so.
"""

from collections.abc import Sequence
from typing import TypeVar

from django.conf import settings

from duel2048.common import clock
from duel2048.duels.models import Duel
from duel2048.gateway.models import Process

# Both are for each server process. The first is what one holds on two cores, if all its players are fast.
AT_ONCE = 250
ADDED_AT_A_TIME = 10

_Pair = TypeVar("_Pair")


def those_that_fit(pairs: Sequence[_Pair]) -> Sequence[_Pair]:
    """The first few. The rest wait for the next sweep, which makes none once a server is full."""
    if len(pairs) <= ADDED_AT_A_TIME or not settings.FULL_AT_MS:
        return pairs
    servers = max(1, Process.objects.filter(alive_until__gt=clock.now()).count())
    under_way = Duel.objects.filter(due_at__isnull=False).count()
    return pairs[: max(AT_ONCE * servers - under_way, ADDED_AT_A_TIME * servers)]
