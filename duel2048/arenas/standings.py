"""Writing an arena's standings. An arena is locked after accounts, duels and games, and before its standings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import F, OuterRef, Subquery

from accounts.models import User
from duel2048.arenas import names, pairings
from duel2048.arenas.models import Arena, Standing
from duel2048.arenas.rules import Outcome, Result, Tally, Unplayed, merit_of, tally_of
from duel2048.common.database.rows import save_all
from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SeatedDuel

_UNPLAYED: dict[str, Unplayed] = {Seat.Part.DONE: "walkover", Seat.Part.FAILED: "forfeit"}


def record(ended: Sequence[tuple[SeatedDuel, Sequence[Standing]]]) -> None:
    """In the transaction that ends them."""
    raise_versions(seated.duel.contest_id for seated, _ in ended)
    for seated, standings in ended:
        for seat, standing in zip(seated.seats, standings, strict=True):
            standing.last_duel_at = None if seat.aborted else seated.duel.finished_at
    _add([(seated, standings) for seated, standings in ended if not standings[0].arena.in_rounds])
    in_rounds = [standings for _, standings in ended if standings[0].arena.in_rounds]
    save_all([standing for standings in in_rounds for standing in standings], ("last_duel_at",))
    pairings.judge(in_rounds)


def _add(ended: Sequence[tuple[SeatedDuel, Sequence[Standing]]]) -> None:
    """What a walkover pays depends on the earlier ones, so it takes a recount."""
    unplayed = []
    for seated, standings in ended:
        duel = seated.duel
        for seat, standing in zip(seated.seats, standings, strict=True):
            if not duel.played:
                unplayed.append(standing)
            elif not (duel.interrupted or duel.voided):
                _set(standing, standing.tally.after(_outcome(seat.user_id, duel.winner_id), seat.game.score))
    _count_again(unplayed)
    _save([standing for _, standings in ended for standing in standings])


def recount(changed: Sequence[Standing]) -> None:
    """A duel of theirs has been voided or reinstated, which can change the streaks after it."""
    arena = changed[0].arena
    raise_versions([arena.id])
    if arena.in_rounds:
        pairings.judge([changed])
        pairings.break_ties(arena)
    else:
        _count_again(changed)
        _save(changed)


def player_changed(player: User, now: datetime) -> None:
    """Their name, their ban or their being a bot has changed."""
    rows = Standing.objects.filter(user=player, removed=False)
    entered = list(rows.values_list("arena_id", flat=True))
    raise_versions([*entered, *player.arenas_hosted.values_list("id", flat=True)])
    names.make_way(player, entered)
    rows.filter(arena__bots=player.bot).update(shown=not player.is_banned(now))
    rows.exclude(arena__bots=player.bot).update(shown=False)


def raise_versions(arena_ids: Iterable[UUID | None]) -> None:
    """So that watchers are told. It also locks each arena."""
    for arena_id in sorted(set(filter(None, arena_ids))):
        Arena.objects.filter(id=arena_id).update(version=F("version") + 1)


def _count_again(standings: Sequence[Standing]) -> None:
    if standings:
        results = _results_of(standings)
        for standing in standings:
            _set(standing, tally_of(results[standing.id]))


def _results_of(standings: Sequence[Standing]) -> dict[int, list[Result]]:
    """By each seat's own player, as a row may have passed from a guest to an account since."""
    all_paid_until = {standing.id: standing.arena.all_paid_until for standing in standings}
    other_side = Seat.objects.filter(duel_id=OuterRef("duel_id"), side=1 - OuterRef("side"))
    seats = (
        Seat.objects.filter(entry_id__in=all_paid_until, closed_at__isnull=False, duel__voided=False)
        .annotate(opponent=Subquery(other_side.values("entry_id")), score=F("game__score"))
        .select_related("duel")
    )
    results: dict[int, list[Result]] = defaultdict(list)
    for seat in seats.order_by("id"):
        duel, entry_id = seat.duel, seat.entry_id or 0
        outcome, until = _outcome(seat.user_id, duel.winner_id), all_paid_until[entry_id]
        if until and duel.finished_at and duel.finished_at <= until:
            if duel.status == Duel.Status.FINISHED:
                results[entry_id].append(Result(outcome, seat.score, seat.opponent, always_pays=True))
        elif not duel.interrupted and seat.part != Seat.Part.NEITHER:
            results[entry_id].append(
                Result(outcome if duel.played else _UNPLAYED[seat.part], seat.score, seat.opponent)
            )
    return results


def _outcome(user_id: UUID, winner_id: UUID | None) -> Outcome:
    return "draw" if winner_id is None else "win" if winner_id == user_id else "loss"


def _set(standing: Standing, tally: Tally) -> None:
    for name, value in tally._asdict().items():
        setattr(standing, name, value)
    standing.merit = merit_of(tally, standing.number)


def _save(changed: Sequence[Standing]) -> None:
    save_all(changed, (*Tally._fields, "merit", "last_duel_at"))
