"""Writing an arena's standings. An account's lock guards its standings, and arenas are locked after all else."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import F

from accounts.models import User
from duel2048.common.database.rows import save_all
from duel2048.duels.models import Arena, Duel, Seat, Standing
from duel2048.duels.seated import SeatedDuel
from duel2048.engine.arena import Outcome, Tally

# With 18 bits of points, a merit fits in 63.
_SCORE_BITS = 31
_NUMBER_BITS = 14


def merit_of(tally: Tally, number: int) -> int:
    """Points, then score, then who entered first, as one number: so a rank is a count of one range of an index."""
    score = min(tally.score, (1 << _SCORE_BITS) - 1)
    return (tally.points << _SCORE_BITS | score) << _NUMBER_BITS | ((1 << _NUMBER_BITS) - 1 - number)


def record(ended: Sequence[SeatedDuel]) -> None:
    """In the transaction that ends them. An aborted duel scores nothing, but its players are no longer playing."""
    changed = []
    for seated in ended:
        for seat in seated.seats:
            if seat.standing and seated.duel.status == Duel.Status.FINISHED:
                outcome = _outcome(seat.user_id, seated.duel.winner_id)
                _set(seat.standing, seat.standing.tally.after(outcome, seat.game.score))
                changed.append(seat.standing)
    _save(changed)
    touch(seated.duel.arena_id for seated in ended)


def recount(seated: SeatedDuel) -> None:
    """The duel has been voided or reinstated, which can change the streaks after it."""
    changed = [seat.standing for seat in seated.seats if seat.standing]
    for standing in changed:
        counted = Seat.objects.filter(standing=standing, duel__status=Duel.Status.FINISHED, duel__voided=False)
        tally = Tally()
        # By the seat's player, as the row may have passed from a guest to an account since.
        for player, winner, score in counted.order_by("id").values_list("user_id", "duel__winner_id", "game__score"):
            tally = tally.after(_outcome(player, winner), score)
        _set(standing, tally)
    _save(changed)
    touch([seated.duel.arena_id])


def player_changed(player: User, now: datetime) -> None:
    """Their name or their ban has changed."""
    rows = Standing.objects.filter(user=player, removed=False)
    rows.update(shown=not player.is_banned(now))
    touch(rows.values_list("arena_id", flat=True))


def touch(arena_ids: Iterable[UUID | None]) -> None:
    """Raise each arena's version, which also locks it."""
    for arena_id in sorted(set(filter(None, arena_ids))):
        Arena.objects.filter(id=arena_id).update(version=F("version") + 1)


def _outcome(user_id: UUID, winner_id: UUID | None) -> Outcome:
    return "draw" if winner_id is None else "win" if winner_id == user_id else "loss"


def _set(standing: Standing, tally: Tally) -> None:
    for name, value in tally._asdict().items():
        setattr(standing, name, value)
    standing.merit = merit_of(tally, standing.number)


def _save(changed: list[Standing]) -> None:
    save_all(changed, (*Tally._fields, "merit"))
