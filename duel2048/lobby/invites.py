"""Private duels by link. An invite's row is locked after the accounts."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from accounts.locking import can_play, lock_accounts, require_player
from accounts.models import Token, User
from duel2048.common import clock
from duel2048.common.errors import Refused, invalid
from duel2048.common.events import topics
from duel2048.common.events.publishing import publish
from duel2048.common.limits import LIMITS, rates
from duel2048.duels import creating, reading
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.terms import Terms, require_size, terms_of
from duel2048.engine.board import SIZE
from duel2048.lobby.entering import enter
from duel2048.lobby.kinds import INVITE
from duel2048.lobby.models import Invite
from duel2048.lobby.shapes import InviteFrame, show_invite
from duel2048.people import preferences, ties

LASTS_SECONDS = 24 * 3600
READY_SECONDS = 600  # the host may be in a chat app
WAIT_AFTER_DECLINE = timedelta(minutes=10)
TELL_OF_MISSES_EVERY = timedelta(minutes=1)  # a program may try again and again
EXPIRED_PER_SWEEP = 100


def create(token: Token, to_name: str | None, terms: Terms) -> Invite:
    """A host has one open invite to a player. Asking again gives that one, or for other rules replaces it."""
    host_id = token.user_id
    to = User.objects.named(to_name).first() if to_name else None
    if to_name and to is None:
        raise invalid("to", "There is no player of that name.")
    if to and to.id == host_id:
        raise Refused("own_invite", "You cannot invite yourself.")
    rates.spend("invites_per_account", host_id)
    with transaction.atomic():
        users, now = lock_accounts([host_id, to.id] if to else [host_id]), clock.now()
        host = require_player(users.get(host_id), now)
        if to:
            earlier = _open(now).filter(host=host, to=to).select_for_update(of=("self",)).order_by("id").first()
            _require_accepting(users.get(to.id), host, now)
            if earlier and terms_of(earlier).rules == terms.rules:
                return earlier
            if earlier:
                _close(earlier, Invite.Status.CANCELLED, now)
        if _open(now).filter(host=host).count() >= LIMITS.open_invites:
            raise Refused("limit_reached", f"You have {LIMITS.open_invites} open invites; cancel one first.")
        expires_at = clock.deadline(now, LASTS_SECONDS)
        invite = Invite.objects.create(host=host, to=to, created_at=now, expires_at=expires_at, **terms.columns())
        _tell(invite, now)
        return invite


def find(code: str, *, lock: bool = False) -> Invite:
    invites = Invite.objects.select_related("host", "to").filter(code=code.lower())
    for invite in invites.select_for_update(of=("self",)) if lock else invites:
        return invite
    raise Refused("not_found", "There is no such invite.")


def open_for(user_id: UUID, now: datetime) -> QuerySet[Invite]:
    return _open(now).filter(Q(host_id=user_id) | Q(to_id=user_id))


def accept(code: str, token: Token, size: int = SIZE) -> SeatedDuel:
    """`size` is that of the board that the client is ready to draw."""
    invite, user_id = find(code), token.user_id
    if invite.host_id == user_id:
        raise Refused("own_invite")
    if invite.to_id not in (None, user_id):
        raise Refused("forbidden", "The invite is for another player.")
    reading.settle_overdue_of(invite.host_id, user_id)
    with transaction.atomic():
        users = lock_accounts([invite.host_id, user_id])
        invite = find(code, lock=True)
        can_seat = invite.duel_id is None and invite.host_id in users
        if can_seat and (made := _seat_both(invite, users, token, size)):
            return made
    if can_seat:  # raised out here, so that the note for the host is kept
        raise Refused("host_busy")
    if invite.duel_id is None:  # its host was a guest, and has just logged in
        return accept(code, token, size)
    # Accepted before: by this account, whose reply may have been lost, or by another.
    for seated in reading.read_many([invite.duel_id]):
        if seated.seats[1].user_id == user_id:
            require_size(terms_of(invite), size)
            return seated
    raise Refused("invite_closed", "Someone else has accepted the invite.")


@transaction.atomic
def turn_down(code: str, user_id: UUID) -> None:
    """The host cancels, and the addressee declines. Safe to repeat."""
    invite, now = find(code, lock=True), clock.now()
    if user_id not in (invite.host_id, invite.to_id):
        raise Refused("forbidden", "Only its host, or the player it names, can close an invite.")
    if invite.status == Invite.Status.ACCEPTED:
        raise Refused("invite_closed", "The invite has been accepted.")
    if invite.status_at(now) == Invite.Status.OPEN:
        if user_id == invite.to_id:
            invite.declined_at = now
        _close(invite, Invite.Status.CANCELLED if user_id == invite.host_id else Invite.Status.DECLINED, now)


def cancel_all(user_id: UUID, now: datetime, *, only_with: list[UUID] | None = None) -> None:
    """Those that name the account too. Nobody declined them, and their hosts are not told why they closed."""
    found = open_for(user_id, now)
    if only_with is not None:
        found = found.filter(Q(host_id__in=only_with) | Q(to_id__in=only_with))
    for invite in found.order_by("id").select_for_update(of=("self",)):
        _close(invite, Invite.Status.CANCELLED, now)


def hand_over(guest: User, account: User, now: datetime) -> list[UUID]:
    """Put the account in the guest's place, under both their locks. Gives the ids of the open invites that moved.

    An invite stays if it has made its duel, is between the two, or would be a second open one to the same player.
    """
    earlier = set(open_for(account.id, now).exclude(to=None).values_list("host_id", "to_id"))
    unused = Invite.objects.filter(Q(host=guest) | Q(to=guest), duel_id=None).exclude(Q(host=account) | Q(to=account))
    moved = []
    for invite in unused.order_by("id").select_for_update():
        setattr(invite, "host" if invite.host_id == guest.id else "to", account)
        if invite.status_at(now) == Invite.Status.OPEN:
            if (invite.host_id, invite.to_id) in earlier:
                continue
            moved.append(invite.id)
            _tell(invite, now)
        invite.save(update_fields=["host", "to"])
    return moved


@transaction.atomic
def expire_overdue() -> None:
    now = clock.now()
    overdue = Invite.objects.filter(status=Invite.Status.OPEN, expires_at__lte=now)
    for invite in overdue.select_for_update(skip_locked=True)[:EXPIRED_PER_SWEEP]:
        _close(invite, Invite.Status.EXPIRED, now)


def _require_accepting(player: User | None, host: User, now: datetime) -> None:
    if player is None or player.house or not can_play(player, now):
        raise Refused("not_accepting")
    if not preferences.takes_challenge(player.id, host.id):
        raise Refused("not_accepting")
    if declined_at := Invite.objects.filter(host=host, to=player).aggregate(last=Max("declined_at"))["last"]:
        rates.refuse_until(declined_at + WAIT_AFTER_DECLINE, now, f"{player} has just declined an invite of yours.")


def _seat_both(invite: Invite, users: dict[UUID, User], token: Token, size: int) -> SeatedDuel | None:
    """None if the host is in another duel."""
    now, user_id = clock.database_now(), token.user_id
    guest = require_player(users.get(user_id), now)
    if ties.blocked_between(invite.host_id, user_id):
        raise Refused("not_accepting")
    if invite.status_at(now) != Invite.Status.OPEN or not can_play(users.get(invite.host_id), now):
        raise Refused("invite_closed")
    require_size(terms_of(invite), size)
    busy = creating.busy_among(invite.host_id, user_id)
    if user_id in busy:
        raise Refused("player_busy")
    if busy:
        _note_missed(invite, now)
        return None
    pair = creating.Entrant(users[invite.host_id]), creating.Entrant(guest)
    (seated,) = enter([pair], INVITE, terms_of(invite), now, ready_seconds=READY_SECONDS)
    invite.duel_id = seated.duel.id
    _close(invite, Invite.Status.ACCEPTED, now)
    # They have met, so any other challenge between them is answered.
    cancel_all(user_id, now, only_with=[invite.host_id])
    return seated


def _note_missed(invite: Invite, now: datetime) -> None:
    if invite.missed_at is None or invite.missed_at + TELL_OF_MISSES_EVERY <= now:
        invite.missed_at = now
        invite.save(update_fields=["missed_at"])
        _tell(invite, now)


def _open(now: datetime) -> QuerySet[Invite]:
    return Invite.objects.select_related("host", "to").filter(status=Invite.Status.OPEN, expires_at__gt=now)


def _close(invite: Invite, status: str, now: datetime) -> None:
    invite.status = status
    invite.save(update_fields=["status", "declined_at", "duel_id"])
    _tell(invite, now)


def _tell(invite: Invite, now: datetime) -> None:
    for user_id in filter(None, (invite.host_id, invite.to_id)):
        publish(topics.account(user_id), InviteFrame(show_invite(invite, now)))
