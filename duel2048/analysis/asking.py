"""Asking for analyses. Nothing is worked out here: what is missing joins the queue, for `working` to take."""

from collections.abc import Sequence
from uuid import UUID

import msgspec
from django.db import transaction

from accounts.locking import lock_accounts
from duel2048.analysis.models import Analysis
from duel2048.common import clock
from duel2048.engine.analysis.models import model_for
from duel2048.engine.analysis.results import Totals
from duel2048.games.models import Game
from duel2048.games.replays import has_replay, require_replay


def await_analysis(game: Game) -> Analysis | None:
    """For a reader who will ask again: None until it is ready. Refused exactly when the game's replay is."""
    require_replay(game)
    analysis = _stored([game]).get(game.id)
    # A solo game that has won may go on. Whoever waited is given what was found, or they could wait for ever.
    if analysis and analysis.totals and (analysis.seq >= game.seq or (analysis.awaited and not game.finished_at)):
        if analysis.awaited:
            Analysis.objects.filter(id=analysis.id, queued_at=None).update(awaited=False)
        return analysis
    if not (analysis and analysis.queued_at and analysis.awaited):
        _queue([game], awaited=True)
    return None


def totals_of_games(games: Sequence[Game]) -> dict[UUID, Totals]:
    """Of those that are ready. The rest are queued, behind any that a reader awaits, unless they are still secret."""
    public = [game for game in games if has_replay(game)]
    stored, ready, missing = _stored(public), {}, []
    for game in public:
        analysis = stored.get(game.id)
        if analysis and analysis.totals and analysis.seq >= game.seq:
            ready[game.id] = totals_of(analysis)
        elif not (analysis and analysis.queued_at):
            missing.append(game)
    if missing:
        _queue(missing, awaited=False)
    return ready


def totals_of(analysis: Analysis) -> Totals:
    return msgspec.convert(analysis.totals, Totals)


def lock_against_deletion(games: Sequence[Game]) -> list[Game]:
    """Those that will last until the transaction ends. A row added to any other would make its deletion fail."""
    lock_accounts({game.player_id for game in games})
    lasting = Game.objects.filter(id__in=[game.id for game in games]).exclude(player__deleted=True, duel_id=None)
    return list(lasting.only("size", "seq"))


def _stored(games: Sequence[Game]) -> dict[UUID, Analysis]:
    names = {game.id: model_for(game.size).name for game in games}
    found = Analysis.objects.filter(game__in=names).defer("progress")
    return {analysis.game_id: analysis for analysis in found if analysis.model == names[analysis.game_id]}


@transaction.atomic
def _queue(games: Sequence[Game], *, awaited: bool) -> None:
    games = lock_against_deletion(games)
    stored, now = _stored(games), clock.now()
    Analysis.objects.bulk_create(
        [
            Analysis(game=game, model=model_for(game.size).name, queued_at=now, awaited=awaited)
            for game in games
            if game.id not in stored
        ],
        ignore_conflicts=True,
    )
    for game in games:
        if (analysis := stored.get(game.id)) and (not analysis.totals or analysis.seq < game.seq):
            Analysis.objects.filter(id=analysis.id).update(
                queued_at=analysis.queued_at or now, awaited=awaited or analysis.awaited, totals=None
            )
