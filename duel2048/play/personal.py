"""A player's games."""

from itertools import starmap
from typing import Annotated

from msgspec.structs import asdict

from accounts.personal import Fate, Handover, PersonalData, Section
from duel2048.common.about import about
from duel2048.common.streaming import each
from duel2048.engine.game import Action
from duel2048.games import log, replays, store
from duel2048.games.models import Game
from duel2048.games.shapes import GameShape, show_game
from duel2048.games.state import state_of
from duel2048.play import daily, solo


class ExportedGameShape(GameShape, kw_only=True):
    """A game with its inputs. Once it has a `seed`, `duel2048 verify` can check it."""

    format: Annotated[int, about("The version of the replay format: 1.")]
    size: Annotated[int, about("The board's width and height.")]
    tiles_ahead: replays.TilesAhead
    actions: Annotated[list[Action], about("Every input, in order.")]
    times_ms: Annotated[
        list[int],
        about("When each input was stored, in milliseconds since the duel's `starts_at` or a solo `created_at`."),
    ]


def _show(row: Game, inputs: bytes) -> ExportedGameShape:
    actions, times_ms = log.columns(inputs)
    shown = asdict(show_game(state_of(row)))
    return ExportedGameShape(
        **shown, format=replays.FORMAT, size=row.size, tiles_ahead=row.tiles_ahead, actions=actions, times_ms=times_ms
    )


def _hand_over(handover: Handover) -> None:
    """Every solo game with a move comes. Of two games of one day, the account's is the day's, if it has a move."""
    guest, account, now, summary = handover
    brought, own = solo.games_of(guest.id), solo.games_of(account.id)
    # Locked, so that no first move lands in a game that is then deleted for having none.
    list((brought | own).filter(finished_at=None).select_for_update(no_key=True).values_list("id"))
    unplayed = brought.filter(moves=0)
    brought.filter(replaced_by__in=unplayed.values("id")).update(replaced_by=None)
    unplayed.delete()
    own.filter(daily__in=brought.values("daily"), moves=0).delete()
    second_tries = brought.filter(daily__in=own.values("daily"))
    summary.unranked_games = second_tries.update(second_try=True)
    for row in second_tries.filter(finished_at=None):
        store.close([row], min(now, row.ends_at or now))
    summary.games = brought.update(player=account)


DATA = PersonalData(
    columns={(Game, "player"): Fate.MOVES_UNLESS_IN_A_DUEL},
    export=[
        Section(
            "games",
            list[ExportedGameShape],
            "Its games, solo and in duels, with every input.",
            lambda user: starmap(_show, log.read_many(each(user.games.all(), "created_at"))),
        )
    ],
    hand_over=_hand_over,
    settle=lambda user_id: daily.settle_overdue(player=user_id),
    with_games=True,
)
