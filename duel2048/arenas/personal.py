"""What arenas hold about one player."""

from datetime import datetime
from typing import Annotated

from msgspec import Struct

from accounts.models import User
from duel2048.arenas.shapes import ArenaShape, show_arena
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.duels import standings
from duel2048.duels.models import Arena, Standing

NAME_WITHOUT_A_HOST = "Arena"


class ArenaEntryShape(Struct):
    """An arena that the account hosts or has entered."""

    arena: Annotated[ArenaShape, about("The arena, with the account's standing unless it is removed or banned.")]
    entered_at: Annotated[Timestamp | None, about("When the account entered it, or null if it has not.")]
    nickname: Annotated[str | None, about("The name that it gave there as a guest, or null.")]
    removed: Annotated[bool, about("Whether the host removed it.")]


def show_entry(arena: Arena, user: User, now: datetime) -> ArenaEntryShape:
    shown = show_arena(arena, user.id, now)
    if standing := arena.standings.filter(user=user).first():
        return ArenaEntryShape(shown, stamp(standing.entered_at), standing.nickname or None, standing.removed)
    return ArenaEntryShape(shown, None, None, False)


def forget_player(user: User) -> None:
    """The account is being deleted: its nicknames and its arenas' names go, and those yet to start are cancelled.

    Its standings stay, with no name, as its duels do.
    """
    entered, hosted = Standing.objects.filter(user=user), Arena.objects.filter(host=user)
    entered.update(nickname="")
    standings.touch([*entered.values_list("arena_id", flat=True), *hosted.values_list("id", flat=True)])
    hosted.update(name=NAME_WITHOUT_A_HOST)
    hosted.filter(starts_at__gt=clock.now()).update(status=Arena.Status.CANCELLED)
