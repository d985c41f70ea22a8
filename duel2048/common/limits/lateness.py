"""When this process kept players waiting, which is never held against a player. `load` takes the samples."""

from collections.abc import Collection
from contextvars import ContextVar
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID, uuid4

LATE_FROM = timedelta(seconds=0.2)
CAUGHT_UP_AFTER = timedelta(seconds=0.5)
SHORTEST = timedelta(seconds=1)

# When the request in hand had been read, before any wait for a thread or a lock.
ARRIVED_AT: ContextVar[datetime | None] = ContextVar("arrived_at", default=None)


class LateSpell(NamedTuple):
    id: UUID
    since: datetime
    until: datetime
    for_moves: bool  # or else only for the rest of play, such as `ready`, which changes no result
    over: bool = False


class LateSpells:
    """Those that the database has yet to be told of, or that go on."""

    def __init__(self) -> None:
        self._ended: list[LateSpell] = []
        self._current: dict[bool, LateSpell] = {}  # by `for_moves`

    def record(self, waited: timedelta, now: datetime, *, for_moves: bool) -> None:
        current, late = self._current.pop(for_moves, None), waited >= LATE_FROM
        if current and (now - waited if late else now) - current.until > CAUGHT_UP_AFTER:
            if _is_long(current):
                self._ended.append(current._replace(over=True))
            current = None
        if late:
            current = current._replace(until=now) if current else LateSpell(uuid4(), now - waited, now, for_moves)
        if current:
            self._current[for_moves] = current

    def to_store(self) -> list[LateSpell]:
        return [*self._ended, *filter(_is_long, self._current.values())]

    def stored(self, spells: Collection[LateSpell]) -> None:
        self._ended = [spell for spell in self._ended if spell not in spells]


def _is_long(spell: LateSpell) -> bool:
    return spell.until - spell.since >= SHORTEST
