"""Screening one game: its timing, its moves, its luck among the player's recent games, and whom it copies."""

from collections.abc import Callable
from datetime import timedelta
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Max, Q, QuerySet

from accounts.models import User
from duel2048.analysis.asking import lock_against_deletion
from duel2048.common import clock
from duel2048.common.database import queries
from duel2048.common.database.rows import insert_all
from duel2048.engine.analysis.results import Luck, Move
from duel2048.engine.board import SIZE
from duel2048.games import log
from duel2048.games.models import Game
from duel2048.moderation import cases
from duel2048.moderation.models import Case, ScreenedGame
from duel2048.moderation.replaying import play_again, standing_moves
from duel2048.moderation.signs import Finding, copied, luck, timing

# What is judged of a game, so that a long one costs little more than this. For 4x4, and less on a larger board.
MOVES_READ = 4000
MOVES_FOR_LUCK = 1000
LIKE_GAMES_COMPARED = 3
KEPT = timedelta(days=30)

_TIMING: dict[Case.Kind, Callable[[list[log.Input], int], str | None]] = {
    Case.Kind.PACE: timing.too_fast,
    Case.Kind.REGULARITY: lambda moves, size: timing.too_regular(moves),
}


def screen_game(game: Game, player: User) -> None:
    """A game that is too short to show a sign is not even read."""
    if player.bot or player.deleted or player.banned_for_good or game.moves <= luck.OPENING_MOVES:
        return
    inputs = log.read(game)
    if game.moves > timing.FEWEST_MOVES:
        _screen_timing(game, inputs)
    _screen_moves(game, player, inputs)


def _screen_timing(game: Game, inputs: list[log.Input]) -> None:
    for kind, sign in _TIMING.items():
        # Telling moves from blocked slides means playing the game again, so it is done only on suspicion.
        if not sign(inputs, game.size):
            continue
        if cases.like(kind, game.player_id, game.id).exists():
            return
        if reason := sign(_moves_among(inputs, game), game.size):
            cases.raise_flag(kind, game.player_id, reason, game_id=game.id)
            return


def _moves_among(inputs: list[log.Input], game: Game) -> list[log.Input]:
    if game.moves == game.seq:
        return inputs
    return [inputs[step.seq - 1] for _, step in play_again(game, inputs) if step and step.moved]


def _screen_moves(game: Game, player: User, inputs: list[log.Input]) -> None:
    # Only a process that screens loads NumPy.
    from duel2048.engine.analysis.luck import luck_by_each_evaluator
    from duel2048.moderation.signs.engine import plays_like_a_program

    moves = _moves_read(game, inputs)
    if not player.held:
        _flag(Case.Kind.ENGINE, game, plays_like_a_program(moves))
    # Only here can a tile be known ahead. An undo shows one too, but is allowed.
    if game.duel_id or game.daily:
        its_luck = luck_by_each_evaluator(moves[luck.OPENING_MOVES : _for_size(MOVES_FOR_LUCK, game)])
        screened = ScreenedGame(game=game, luck=msgspec.to_builtins(its_luck), at=game.last_input_at or clock.now())
        if game.daily and (line := copied.line_of(bytes(game.seed), moves)):
            reached_ms = inputs[moves[copied.SHARED_MOVES - 1].seq - 1].ms
            screened.line, screened.line_at = line, game.created_at + timedelta(milliseconds=reached_ms)
        _keep(screened)
        _screen_luck(game)
        if screened.line:
            _screen_line(screened, moves)


def forget_old_games() -> None:
    ScreenedGame.objects.filter(at__lt=clock.now() - KEPT).delete()


def _moves_read(game: Game, inputs: list[log.Input]) -> list[Move]:
    """Blocked slides are cheap to play again, and must not push the moves out of what is read."""
    wanted = _for_size(MOVES_READ, game)
    return standing_moves(game, inputs[: wanted * (10 if game.seq > 2 * game.moves else 2)], wanted)


def _for_size(count: int, game: Game) -> int:
    """A board's cost grows with its cells, and again with the tiles that could come."""
    return max(200, count * SIZE**4 // max(SIZE, game.size) ** 4)


def _keep(screened: ScreenedGame) -> None:
    if screened.game.duel_id:  # it is never deleted
        insert_all([screened], replace=True)
        return
    with transaction.atomic():
        if lock_against_deletion([screened.game]):
            insert_all([screened], replace=True)


@queries.values("at", "luck")
def _recent_luck(player_id: UUID) -> QuerySet[ScreenedGame]:
    return ScreenedGame.objects.filter(game__player=player_id, game__second_try=False).order_by("-at")[
        : luck.GAMES_POOLED
    ]


def _screen_luck(game: Game) -> None:
    games = [(at, msgspec.convert(each, list[Luck])) for at, each in _recent_luck(game.player_id)]
    if luck.too_lucky([each for _, each in games]):
        # A moderator has judged the games from before a flag that they closed or released.
        judged = Case.objects.filter(Q(closed=True) | Q(released=True), kind=Case.Kind.LUCK, player=game.player_id)
        since = judged.aggregate(last=Max("created_at"))["last"]
        _flag(Case.Kind.LUCK, game, luck.too_lucky([each for at, each in games if not since or at > since]))


def _screen_line(own: ScreenedGame, moves: list[Move]) -> None:
    """Whoever came later to the shared position is the copy, whichever game ended first."""
    alike = ScreenedGame.objects.filter(line=own.line).select_related("game").order_by("-game__score")
    found = [
        (finding, other.game)
        for other in alike.filter(line_at__lt=own.line_at)[:LIKE_GAMES_COMPARED]
        if (finding := copied.copies(moves, _moves_read(other.game, log.read(other.game))))
    ]
    if found:
        _flag(Case.Kind.COPIED, own.game, *found[0])
    for other in alike.filter(line_at__gt=own.line_at)[:LIKE_GAMES_COMPARED]:
        _flag(
            Case.Kind.COPIED, other.game, copied.copies(_moves_read(other.game, log.read(other.game)), moves), own.game
        )


def _flag(kind: Case.Kind, game: Game, finding: Finding | None, earlier: Game | None = None) -> None:
    if finding:
        earlier_id = earlier.id if earlier else None
        cases.raise_flag(
            kind, game.player_id, finding.reason, game_id=game.id, holding=finding.holding, earlier_game_id=earlier_id
        )
