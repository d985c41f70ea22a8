"""Acts on an account."""

from datetime import datetime
from uuid import UUID

from django.contrib.auth.models import Group
from django.db import IntegrityError, transaction

from accounts import tokens, usernames
from accounts.locking import ban_in_words, lock_accounts
from accounts.models import User
from duel2048.arenas import hosting, standings
from duel2048.common import clock
from duel2048.common.errors import Refused
from duel2048.common.events.publishing import recheck_sockets
from duel2048.games.store import stop_telling_ahead
from duel2048.lobby.leaving import leave_everything
from duel2048.moderation import holds, notices
from duel2048.moderation.acts import log
from duel2048.moderation.acts.log import Kind, NameTaken, NotAllowed, NotDone, Warrant
from duel2048.moderation.apps import MODERATORS_GROUP
from duel2048.moderation.models import Act
from leaderboard import record


def set_ban(by: Warrant, player_id: UUID, until: datetime | None) -> Act:
    """Ban until a time, which may be `FOR_GOOD`, or with None lift the ban."""
    with transaction.atomic():
        player, now = log.lock_account(by, player_id), clock.now()
        before = player.banned_until if player.is_banned(now) else None
        if until and player.id == by.author.id:
            raise NotAllowed("You cannot ban yourself.")
        if until and until <= now:
            raise NotDone("That ban would have ended by now.")
        if until == before:
            raise NotDone(f"{player} is {'already' if until else 'not'} banned.")
        kind = Kind.BAN if until else Kind.UNBAN
        act = log.write(by, kind, player.id, player.id, _as_text(before), _as_text(until))
        player.banned_until, player.ban_message = until, by.message if until else ""
        player.save(update_fields=["banned_until", "ban_message"])
        notices.tell_of(act, player, ban_in_words(player) if until else "A moderator has lifted your ban.")
        if until:
            holds.end_by_act(player)
        record.player_changed(player, now)
        standings.player_changed(player, now)
        recheck_sockets(player.id)
    if until:
        leave_everything(player.id)
    return act


def end_timed_bans() -> None:
    """Put back on the boards those whose ban has run out. They can play again without waiting for this."""
    for player_id in User.objects.filter(banned_until__lte=clock.now()).values_list("id", flat=True)[:100]:
        with transaction.atomic():
            player, now = lock_accounts([player_id]).get(player_id), clock.now()
            if player and player.banned_until and not player.is_banned(now):
                player.banned_until, player.ban_message = None, ""
                player.save(update_fields=["banned_until", "ban_message"])
                player.notices.filter(kind="ban").update(appealable=False)
                record.player_changed(player, now)
                standings.player_changed(player, now)


@transaction.atomic
def warn(by: Warrant, player_id: UUID) -> Act:
    player = log.lock_account(by, player_id)
    act = log.write(by, Kind.WARN, player.id, player.id)
    notices.tell_of(act, player, "A moderator has warned you for breaking the rules. If it goes on, you may be banned.")
    holds.end_by_act(player)
    return act


@transaction.atomic
def withdraw_warning(by: Warrant, player_id: UUID) -> Act:
    player = log.lock_account(by, player_id)
    act = log.write(by, Kind.WITHDRAW, player.id, player.id)
    notices.tell_of(act, player, "A moderator has withdrawn a warning.")
    return act


@transaction.atomic
def rename(by: Warrant, player_id: UUID, username: str) -> Act:
    player = log.lock_account(by, player_id)
    if player.username == username:
        raise NotDone(f"The name is already {username}.")
    act = log.write(by, Kind.RENAME, player.id, player.id, player.username, username)
    usernames.lock_names()
    if not by.reverses and usernames.is_taken(username, but=player.id):
        raise NameTaken(f"The name {username} is taken, or reads like one that is.")
    player.username = username
    try:
        player.save(update_fields=["username"])
    except IntegrityError:
        raise NameTaken(f"The name {username} is taken.") from None
    standings.player_changed(player, clock.now())
    notices.tell_of(act, player, f"A moderator has changed your name to {username}. Use it when you next log in.")
    return act


@transaction.atomic
def rename_nickname(by: Warrant, player_id: UUID, arena_id: UUID, nickname: str) -> Act:
    """In one arena. An empty nickname leaves the row with its username."""
    player = log.lock_account(by, player_id)
    try:
        former = hosting.rename_player(arena_id, player.id, nickname)
    except Refused as refusal:
        raise (NameTaken if refusal.code == "username_taken" else NotDone)(refusal.detail) from None
    if former == nickname:
        raise NotDone("That is the nickname already.")
    before, after = ({"arena": str(arena_id), "name": name} for name in (former, nickname))
    act = log.write(by, Kind.RENAME_NICKNAME, player.id, player.id, before, after)
    done = f"changed your nickname in an arena to {nickname}" if nickname else "removed your nickname in an arena"
    notices.tell_of(act, player, f"A moderator has {done}.")
    return act


@transaction.atomic
def set_bot(by: Warrant, player_id: UUID, *, bot: bool) -> Act:
    player = log.lock_account(by, player_id)
    if player.bot == bot:
        raise NotDone(f"{player} is {'already' if bot else 'not'} marked as a bot.")
    act = log.write(by, Kind.MARK_BOT if bot else Kind.MARK_HUMAN, player.id, player.id)
    player.bot = bot
    player.save(update_fields=["bot"])
    kind, others = ("a bot", "bots") if bot else ("a person", "people")
    notices.tell_of(act, player, f"A moderator has marked this account as {kind}. It plays and ranks among {others}.")
    if bot:
        stop_telling_ahead(player.id)
        holds.end_by_act(player)
    record.player_changed(player, clock.now())
    standings.player_changed(player, clock.now())
    return act


@transaction.atomic
def set_moderator(by: Warrant, player_id: UUID, *, moderator: bool) -> Act:
    player = log.lock_account(by, player_id)
    if player.guest:
        raise NotDone("A guest has no password to log in with. They must register first.")
    if player.is_superuser:
        raise NotDone(f"{player} is an administrator, and can do everything as it is.")
    if player.is_staff == moderator:
        raise NotDone(f"{player} is {'already' if moderator else 'not'} a moderator.")
    act = log.write(by, Kind.APPOINT if moderator else Kind.DISMISS, player.id, player.id)
    player.is_staff = moderator
    player.save(update_fields=["is_staff"])
    change = player.groups.add if moderator else player.groups.remove
    change(Group.objects.get(name=MODERATORS_GROUP))
    if not moderator:
        tokens.take_scope(player, "moderate")
    return act


def _as_text(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None
