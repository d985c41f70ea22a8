"""Writing an arena's standings. An account's lock guards its standings, and arenas are locked after all else."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import F

from accounts.models import User
from duel2048.arenas.models import Arena, Standing
from duel2048.arenas.rules import Outcome, Tally, merit_of
from duel2048.common.database.rows import save_all
from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SeatedDuel


def record(ended: Sequence[tuple[SeatedDuel, Sequence[Standing]]]) -> None:
    """In the transaction that ends them. An aborted duel scores nothing, but its players are no longer playing."""
    changed = []
    for seated, standings in ended:
        if seated.duel.status == Duel.Status.FINISHED:
            for seat, standing in zip(seated.seats, standings, strict=True):
                _set(standing, standing.tally.after(_outcome(seat.user_id, seated.duel.winner_id), seat.game.score))
                changed.append(standing)
    _save(changed)
    raise_versions(seated.duel.contest_id for seated, _ in ended)


def recount(changed: Sequence[Standing]) -> None:
    """A duel of theirs has been voided or reinstated, which can change the streaks after it."""
    for standing in changed:
        counted = Seat.objects.filter(entry_id=standing.id, duel__status=Duel.Status.FINISHED, duel__voided=False)
        tally = Tally()
        # By the seat's player, as the row may have passed from a guest to an account since.
        for player, winner, score in counted.order_by("id").values_list("user_id", "duel__winner_id", "game__score"):
            tally = tally.after(_outcome(player, winner), score)
        _set(standing, tally)
    _save(changed)
    raise_versions(standing.arena_id for standing in changed)


def player_changed(player: User, now: datetime) -> None:
    """Their name or their ban has changed."""
    rows = Standing.objects.filter(user=player, removed=False)
    rows.update(shown=not player.is_banned(now))
    raise_versions([*rows.values_list("arena_id", flat=True), *player.arenas_hosted.values_list("id", flat=True)])


def raise_versions(arena_ids: Iterable[UUID | None]) -> None:
    """So that watchers are told. It also locks each arena."""
    for arena_id in sorted(set(filter(None, arena_ids))):
        Arena.objects.filter(id=arena_id).update(version=F("version") + 1)


def _outcome(user_id: UUID, winner_id: UUID | None) -> Outcome:
    return "draw" if winner_id is None else "win" if winner_id == user_id else "loss"


def _set(standing: Standing, tally: Tally) -> None:
    for name, value in tally._asdict().items():
        setattr(standing, name, value)
    standing.merit = merit_of(tally, standing.number)


def _save(changed: Sequence[Standing]) -> None:
    save_all(changed, (*Tally._fields, "merit"))
