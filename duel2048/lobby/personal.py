"""A player's invites and ticket. `leave_everything` closes what is left of them after a deletion or an adoption."""

from collections.abc import Iterator

from django.db.models import Q

from accounts.models import User
from accounts.personal import Fate, Handover, PersonalData, Section
from duel2048.common import clock
from duel2048.common.streaming import each
from duel2048.lobby import blocking, invites
from duel2048.lobby.models import Invite, Ticket
from duel2048.lobby.shapes import InviteShape, show_invite


def _invites(user: User) -> Iterator[InviteShape]:
    found = Invite.objects.filter(Q(host=user) | Q(to=user)).select_related("host", "to")
    return (show_invite(invite, clock.now()) for invite in each(found, "created_at"))


def _hand_over(handover: Handover) -> None:
    guest, account, now, summary = handover
    moved = invites.hand_over(guest, account, now)
    blocking.enforce(account.id, now)
    summary.invites = invites.open_for(account.id, now).filter(id__in=moved).count()


DATA = PersonalData(
    columns={
        (Invite, "host"): Fate.MOVES_UNLESS_IN_A_DUEL,
        (Invite, "to"): Fate.MOVES_UNLESS_IN_A_DUEL,
        (Ticket, "user"): Fate.DELETED,
    },
    export=[Section("invites", list[InviteShape], "The invites that it made or that name it.", _invites)],
    hand_over=_hand_over,
)
