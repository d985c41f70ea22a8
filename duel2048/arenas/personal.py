"""What arenas hold about one player."""

from typing import Annotated

from django.db.models import Exists, OuterRef
from msgspec import Struct

from accounts.models import Adoption, User
from accounts.personal import Fate, Handover, PersonalData, Section
from duel2048.arenas import names, reading, standings
from duel2048.arenas.models import Arena, Standing
from duel2048.arenas.shapes import ArenaShape, RoundShape, show_arena, show_rounds
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.streaming import each
from duel2048.duels.models import Seat

NAME_WITHOUT_A_HOST = "Arena"


class ArenaEntryShape(Struct):
    """An arena that the account hosts or has entered."""

    arena: Annotated[ArenaShape, about("The arena, with the account's standing unless it is removed or banned.")]
    entered_at: Annotated[Timestamp | None, about("When the account entered it, or null if it has not.")]
    nickname: Annotated[str | None, about("The name that it goes by there, or null.")]
    removed: Annotated[bool, about("Whether the host removed it.")]
    rounds: Annotated[list[RoundShape], about("In a tournament, each round with the account's own pairing alone.")]


def _show_entry(arena: Arena, user: User) -> ArenaEntryShape:
    shown = show_arena(arena, user.id, clock.now())
    if standing := arena.standings.filter(user=user).first():
        rounds = show_rounds(reading.pairings_with(standing))
        return ArenaEntryShape(shown, stamp(standing.entered_at), standing.nickname or None, standing.removed, rounds)
    return ArenaEntryShape(shown, None, None, False, [])


def _erase(user: User) -> None:
    """Its nicknames and its arenas' names go, and those yet to start are cancelled. Rows stay where its duels do.

    An adopted guest's nicknames stay until the account that adopted it is deleted.
    """
    entered, hosted = Standing.objects.filter(user=user), Arena.objects.filter(host=user)
    standings.raise_versions([*entered.values_list("arena_id", flat=True), *hosted.values_list("id", flat=True)])
    if not Adoption.objects.filter(guest=user).exists():
        entered.update(nickname="", nickname_given="", outline="")
    entered.exclude(Exists(Seat.objects.filter(entry_id=OuterRef("id")))).update(removed=True, shown=False)
    hosted.update(name=NAME_WITHOUT_A_HOST)
    hosted.filter(starts_at__gt=clock.now()).update(status=Arena.Status.CANCELLED)


def _hand_over(handover: Handover) -> None:
    """A row moves as it is, so a removed guest stays removed. It stays where the account has one or could have none."""
    guest, account, _, summary = handover
    entered = Standing.objects.filter(user=account).values("arena_id")
    rows = Standing.objects.filter(user=guest, arena__bots=account.bot).exclude(arena_id__in=entered)
    arena_ids = list(rows.values_list("arena_id", flat=True))
    summary.arenas = rows.filter(removed=False).count()
    standings.raise_versions(Standing.objects.filter(user=guest).values_list("arena_id", flat=True))
    rows.update(user=account)
    names.make_way(account, arena_ids)
    for staying in Standing.objects.filter(user=guest, nickname=""):  # or it would be left with no name
        names.store(staying, guest.username or "")


DATA = PersonalData(
    columns={
        (Arena, "host"): Fate.NEVER,
        (Standing, "user"): Fate.MOVES,
        (Standing, "last_opponent_id"): Fate.STAYS,
    },
    export=[
        Section(
            "arenas",
            list[ArenaEntryShape],
            "The arenas that it hosts or has entered.",
            lambda user: (_show_entry(arena, user) for arena in each(reading.hosted_or_entered(user.id), "created_at")),
        )
    ],
    erase=_erase,
    hand_over=_hand_over,
    with_games=True,
)
