"""The moderators' queue: how a case joins it, and how the server raises a flag."""

from typing import Annotated, Literal, TypeAlias, cast
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from msgspec import Struct

from accounts.locking import lock_accounts
from accounts.models import User
from accounts.shapes import UserShape, show_user
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.events import topics
from duel2048.common.events.event import Pushed
from duel2048.common.events.publishing import publish
from duel2048.games.models import Game
from duel2048.moderation import holds
from duel2048.moderation.models import Case

Kind = Case.Kind
CaseKind: TypeAlias = Literal[
    "report", "appeal", "pace", "regularity", "trading", "engine", "luck", "copied", "farming"
]

CaseStatus: TypeAlias = Literal["open", "closed"]
FormerName: TypeAlias = Annotated[
    str | None, about("The name of a player who deleted their account while banned or held. Else null.")
]

_TIMING = (Kind.PACE, Kind.REGULARITY)
_OF_A_PROGRAM = (*_TIMING, Kind.ENGINE)


class CaseShape(Struct):
    """Something for a moderator to look at: a report, an appeal, or a flag that the server raised."""

    id: Annotated[UUID, about("The case's id, which is the `target` of `close`.")]
    kind: Annotated[CaseKind, about("Where it came from.")]
    status: Annotated[CaseStatus, about("Whether it still waits for a moderator.")]
    player: Annotated[UserShape, about("Whom it is about.")]
    former_name: FormerName
    game: Annotated[UUID | None, about("The id of the game that it is about, or null.")]
    earlier_game: Annotated[UUID | None, about("In a `copied` flag, the id of the game that was repeated. Else null.")]
    reason: Annotated[str, about("The evidence in words, or what the player wrote in a report or an appeal.")]
    holding: Annotated[bool, about("Whether it keeps its player off the people's leaderboards.")]
    created_at: Annotated[Timestamp, about("When it joined the queue.")]
    act: Annotated[int | None, about("In an appeal against an act, that act's id, by which to reverse it. Else null.")]


class CaseFrame(Pushed, tag="case"):
    """A case has joined the queue. It comes after `subscribe` with the feed `cases`, and may be lost in a fault."""

    case: Annotated[CaseShape, about("The new case.")]


def show_case(case: Case) -> CaseShape:
    return CaseShape(
        id=case.id,
        kind=cast(CaseKind, str(case.kind)),
        status="closed" if case.closed else "open",
        player=show_user(case.player),
        former_name=case.player.former_name or None,
        game=case.game_id,
        earlier_game=case.earlier_game_id,
        reason=case.reason,
        holding=case.holding,
        created_at=stamp(case.created_at),
        act=case.notice.act_id if case.notice else None,
    )


def add(case: Case) -> Case:
    """Put a new case in the queue. The caller holds its player's lock."""
    case.created_at = clock.now()
    case.save(force_insert=True)
    publish(topics.CASES, CaseFrame(show_case(case)))
    return case


@transaction.atomic
def raise_flag(
    kind: Case.Kind,
    player_id: UUID,
    reason: str,
    *,
    game_id: UUID | None = None,
    holding: bool = False,
    partner_id: UUID | None = None,
    earlier_game_id: UUID | None = None,
) -> Case | None:
    """Raise a flag, with its evidence in words. Gives None if there is nothing to act on, or it is known already.

    `holding` is for near proof: it takes the player off the people's boards, also by a flag that is open already.
    `partner_id` is the other account in traded wins, and `earlier_game_id` the game that this one copies.
    """
    accounts = lock_accounts([player_id, partner_id or player_id])
    player = accounts.get(player_id)
    if player is None or not _can_be_acted_on(kind, player, game_id):
        return None
    holding = holding and not player.bot
    case = like(kind, player_id, game_id, partner_id).order_by("closed").last()
    if case is None:
        case = Case(kind=kind, player=player, partner=accounts.get(partner_id) if partner_id else None)
    elif case.closed or case.holding or case.released or not holding or case.player_id != player_id:
        return None
    case.reason, case.game_id, case.holding = reason, game_id, holding
    case.earlier_game = Game.objects.filter(id=earlier_game_id).first() if earlier_game_id else None
    if case.created_at:
        case.save()
    else:
        add(case)
    if holding:
        holds.begin(player)
    return case


def like(kind: Case.Kind, player_id: UUID, game_id: UUID | None, partner_id: UUID | None = None) -> QuerySet[Case]:
    """The flags that make another needless: one that is open, or one on the same game, which was then cleared."""
    alike = Case.objects.filter(kind__in=_TIMING if kind in _TIMING else [kind])
    if kind == Kind.TRADING:
        alike = alike.filter(player_id__in=[player_id, partner_id], partner_id__in=[player_id, partner_id])
    else:
        alike = alike.filter(player_id=player_id)
    return alike.filter(Q(closed=False) | Q(game_id=game_id) if game_id else Q(closed=False))


def _can_be_acted_on(kind: Case.Kind, player: User, game_id: UUID | None) -> bool:
    if player.deleted or player.house or player.banned_for_good or (player.bot and kind in _OF_A_PROGRAM):
        return False
    return game_id is None or Game.objects.filter(id=game_id, exclusions=None).exists()
