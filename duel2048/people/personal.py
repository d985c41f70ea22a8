"""A player's follows, blocks and preferences."""

from uuid import UUID

from django.db.models import Q

from accounts.models import User
from accounts.personal import Fate, Handover, PersonalData, Section
from duel2048.common.limits import LIMITS
from duel2048.common.streaming import each
from duel2048.people import preferences, ties
from duel2048.people.models import Block, Follow, Preferences
from duel2048.people.shapes import PreferencesShape, TieShape, show_preferences, show_tie


def _erase(user: User) -> None:
    for kind in (Follow, Block):
        kind.objects.filter(Q(user=user) | Q(other=user)).delete()
    Preferences.objects.filter(user=user).delete()


def _hand_over(handover: Handover) -> None:
    """Blocks of the guest go along too, or signing in would be a way out of them."""
    guest, account, _, summary = handover
    followed = _move(Follow, guest.id, account.id, LIMITS.follows_per_account)
    summary.blocks = len(_move(Block, guest.id, account.id, LIMITS.blocks_per_account))
    ties.end_blocked_follows(account.id)
    summary.following = Follow.objects.filter(id__in=followed).count()
    if not Preferences.objects.filter(user=account).exists():
        Preferences.objects.filter(user=guest).update(user=account)


def _move(kind: type[Follow | Block], guest_id: UUID, account_id: UUID, most: int) -> list[UUID]:
    """Gives the ids of those that the guest had made."""
    own, of_account = kind.objects.filter(user_id=account_id), kind.objects.filter(other_id=account_id)
    new = kind.objects.filter(user_id=guest_id).exclude(Q(other_id=account_id) | Q(other_id__in=own.values("other_id")))
    fitting = list(new.order_by("-created_at").values_list("id", flat=True)[: max(0, most - own.count())])
    kind.objects.filter(id__in=fitting).update(user_id=account_id)
    of_guest = kind.objects.filter(other_id=guest_id)
    of_guest.exclude(Q(user_id=account_id) | Q(user_id__in=of_account.values("user_id"))).update(other_id=account_id)
    return fitting


DATA = PersonalData(
    columns={
        **{(kind, name): Fate.MOVES for kind in (Follow, Block) for name in ("user", "other")},
        (Preferences, "user"): Fate.MOVES,
    },
    export=[
        Section(
            "preferences",
            PreferencesShape,
            "Who may challenge it.",
            lambda user: show_preferences(preferences.of(user.id)),
        ),
        Section(
            "following",
            list[TieShape],
            "The players whom it follows.",
            lambda user: map(show_tie, each(ties.follows_by(user.id), "created_at")),
        ),
        Section(
            "blocks",
            list[TieShape],
            "The players whom it has blocked.",
            lambda user: map(show_tie, each(ties.blocks_by(user.id), "created_at")),
        ),
    ],
    erase=_erase,
    hand_over=_hand_over,
)
