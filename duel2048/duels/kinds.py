"""What differs between kinds of duel. An app registers its own in its `kinds.py`, which is loaded at the start.

    LESSON = kinds.register(Kind[None](name="lesson", counted=False, rematch="never"))

A kind that does more is a subclass. A hook that writes runs in the caller's transaction, with the accounts, the duels
and their games locked, so it may lock only what comes after those in the order.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, cast
from uuid import UUID

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Q

if TYPE_CHECKING:
    from duel2048.duels.seated import SeatedDuel
    from duel2048.duels.shapes import DuelShape

Details = TypeVar("Details")
_AnyKind = TypeVar("_AnyKind", bound="Kind[Any]")


@dataclass(frozen=True, kw_only=True)
class Kind(Generic[Details]):
    """`Details` is what the kind's app keeps about one duel."""

    name: str
    rated: bool = False  # it can move ratings, if the players and the mode allow
    listed: bool = False  # anyone may follow it, in the feeds and the results
    counted: bool = True  # it enters its players' statistics, and can be voided
    public: bool = False  # anyone could have been the opponent, so it is in the live list and on `duel-score`
    rematch: Literal["agreed", "at_once", "never"] = "agreed"

    def read_details(self, duels: Sequence[SeatedDuel]) -> Sequence[Details]:
        """One for each duel, or none at all. It is called whenever duels are made or read, after any locks."""
        return ()

    def details_of(self, seated: SeatedDuel) -> Details:
        return cast(Details, seated.details)

    def show(self, seated: SeatedDuel, shape: DuelShape, reader: UUID | None) -> None:
        """Fill in the fields that only this kind has."""

    def is_listed(self, seated: SeatedDuel) -> bool:
        """A kind that lists only some of its duels overrides both this and `listed_duels`."""
        return self.listed

    def listed_duels(self) -> Q | None:
        return Q(kind=self.name) if self.listed else None

    def created(self, duels: Sequence[SeatedDuel]) -> None:
        """Their rows have been written. Raising `Refused` takes them back."""

    def without_rematch(self, duels: Sequence[SeatedDuel]) -> Sequence[SeatedDuel]:
        """Those of the duels now finishing that can have no rematch."""
        return duels if self.rematch == "never" else ()

    def ended(self, duels: Sequence[SeatedDuel]) -> None:
        """Write what else follows. Each is finished or aborted, and all the rest of its ending has been written.

        The duel's `played` and `interrupted`, and each seat's `part`, say what it should count for.
        """

    def parts_changed(self, seated: SeatedDuel) -> None:
        """The duel is aborted, and a player who was blamed for that turns out to have been ready in time."""

    def void_changed(self, seated: SeatedDuel) -> None:
        """The duel has been voided or reinstated."""

    # For a kind with an automatic seat.

    def has_move_due(self, seated: SeatedDuel, by: datetime) -> bool:
        return False

    def think(self, duel_ids: Sequence[UUID]) -> None:
        """Do the slow part of `catch_up`. These duels are about to be locked, and no lock is held yet."""

    def catch_up(self, seated: SeatedDuel) -> bool:
        """Store every move that is due, and say whether there was one."""
        return False


_registered: dict[str, Kind[Any]] = {}


def register(kind: _AnyKind) -> _AnyKind:
    if _registered.setdefault(kind.name, kind) is not kind:
        raise ImproperlyConfigured(f"There is already a kind of duel named {kind.name}.")
    return kind


def unregister(kind: Kind[Any]) -> None:
    del _registered[kind.name]


def named(name: str) -> Kind[Any]:
    return _registered[name]


def registered() -> list[Kind[Any]]:
    return list(_registered.values())


def grouped(duels: Iterable[SeatedDuel]) -> list[tuple[Kind[Any], list[SeatedDuel]]]:
    """In the order of the kinds' names, so that every transaction takes their locks in one order."""
    groups: dict[str, list[SeatedDuel]] = {}
    for seated in duels:
        groups.setdefault(seated.duel.kind, []).append(seated)
    return [(named(name), groups[name]) for name in sorted(groups)]
