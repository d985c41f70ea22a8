"""What becomes of follows, blocks and preferences when an account is deleted or adopted. Callers hold its lock."""

from uuid import UUID

from django.db.models import Q

from duel2048.common.limits import LIMITS
from duel2048.people.models import Block, Follow, Preferences


def forget_player(user_id: UUID) -> None:
    for kind in (Follow, Block):
        kind.objects.filter(Q(user_id=user_id) | Q(other_id=user_id)).delete()
    Preferences.objects.filter(user_id=user_id).delete()


def hand_over(guest_id: UUID, account_id: UUID) -> None:
    """Blocks of the guest go along too, or signing in would be a way out of them."""
    _move(Follow, guest_id, account_id, LIMITS.follows_per_account)
    _move(Block, guest_id, account_id, LIMITS.blocks_per_account)
    if not Preferences.objects.filter(user_id=account_id).exists():
        Preferences.objects.filter(user_id=guest_id).update(user_id=account_id)


def _move(kind: type[Follow | Block], guest_id: UUID, account_id: UUID, most: int) -> None:
    own, of_account = kind.objects.filter(user_id=account_id), kind.objects.filter(other_id=account_id)
    new = kind.objects.filter(user_id=guest_id).exclude(Q(other_id=account_id) | Q(other_id__in=own.values("other_id")))
    fitting = new.order_by("-created_at").values_list("id", flat=True)[: max(0, most - own.count())]
    kind.objects.filter(id__in=list(fitting)).update(user_id=account_id)
    of_guest = kind.objects.filter(other_id=guest_id)
    of_guest.exclude(Q(user_id=account_id) | Q(user_id__in=of_account.values("user_id"))).update(other_id=account_id)
