"""Analyses name no account. Each belongs to its game, and is adopted, kept or deleted with it."""

from collections.abc import Iterator

from accounts.models import User
from accounts.personal import PersonalData, Section
from duel2048.analysis.asking import totals_of
from duel2048.analysis.models import Analysis
from duel2048.analysis.shapes import AnalysisShape, show_analysis
from duel2048.common.streaming import each


def _analyses(user: User) -> Iterator[AnalysisShape]:
    done = Analysis.objects.filter(game__player=user, totals__isnull=False).defer("progress", "tail")
    return (show_analysis(analysis.game_id, analysis.model, totals_of(analysis)) for analysis in each(done, "id"))


DATA = PersonalData(
    columns={},
    export=[Section("analyses", list[AnalysisShape], "Of those of its games that have been analysed.", _analyses)],
)
