"""Acts on what games and duels gave."""

from collections import Counter
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.locking import lock_accounts
from accounts.models import User
from duel2048.common import clock
from duel2048.duels import store
from duel2048.duels.locking import locked
from duel2048.duels.models import Duel
from duel2048.duels.seated import SeatedDuel
from duel2048.games.models import Game
from duel2048.moderation import holds, notices
from duel2048.moderation.acts import log
from duel2048.moderation.acts.log import Kind, NoTarget, NotDone, Warrant
from duel2048.moderation.models import Act
from leaderboard import corrections
from leaderboard.models import RatingChange


@transaction.atomic
def set_hidden(by: Warrant, game_id: UUID, *, hidden: bool) -> Act:
    game = Game.objects.filter(id=game_id).first()
    if game is None:
        raise NoTarget("game")
    player = log.lock_player(game.player_id)
    if game.duel_id and not game.revealed:
        raise NotDone("The duel is still being played. Try again when it is over.")
    if corrections.is_hidden(game) == hidden:
        raise NotDone(f"The game is {'already' if hidden else 'not'} hidden.")
    act = log.write(by, Kind.HIDE if hidden else Kind.RESTORE, player.id, game.id)
    corrections.set_hidden(player, game, hidden=hidden, now=clock.now())
    done = "hidden one of your games. It is on no leaderboard" if hidden else "restored one of your games"
    notices.tell_of(act, player, f"A moderator has {done}.", game.id)
    if hidden:
        holds.end_by_act(player)
    return act


def set_voided(by: Warrant, duel_id: UUID, *, voided: bool) -> Act:
    with locked(duel_id) as seated:
        duel = seated.duel
        if duel.status != Duel.Status.FINISHED:
            raise NotDone("Only a duel that was played to its end can be voided.")
        if not duel.counted:
            raise NotDone("A duel against the house or a ghost counts for nothing as it is.")
        if duel.voided == voided:
            raise NotDone(f"The duel is {'already' if voided else 'not'} void.")
        for seat in seated.seats:
            log.require_impartial(by, seat.user_id)
        act = log.write(by, Kind.VOID if voided else Kind.REINSTATE, duel.winner_id, duel.id)
        if voided and duel.winner_id:
            holds.end_by_act(seated.seat_of(duel.winner_id).user)
        store_voided(seated, act, voided=voided)
    return act


def store_voided(seated: SeatedDuel, act: Act, *, voided: bool) -> None:
    sides = [(seat.user, seat.game) for seat in seated.seats]
    corrections.set_voided(sides, winner=seated.duel.winner_id, voided=voided, now=seated.now)
    seated.duel.voided = voided
    store.save(seated)
    done = "is void, and counts for neither player" if voided else "counts again"
    for player, game in sides:
        notices.tell_of(act, player, f"One of your duels {done}.", game.id)
    seated.kind.void_changed(seated)


def refund_opponents(by: Warrant, cheat_id: UUID) -> Act:
    """Give back every point lost to a player that has not been given back before."""
    if not User.objects.filter(id=cheat_id).exists():
        raise NoTarget("player")
    return _set_refunded(by, cheat_id, corrections.losses_to(cheat_id), refunded=True)


def reverse_refund(by: Warrant, act: Act) -> Act:
    """Take back the points of one refund, or give them again."""
    refunded = act.kind == Kind.RECLAIM
    losses = RatingChange.objects.filter(id__in=act.after["losses"], refunded=not refunded)
    return _set_refunded(by, act.target, losses, refunded=refunded)


@transaction.atomic
def _set_refunded(by: Warrant, cheat_id: UUID, losses: QuerySet[RatingChange], *, refunded: bool) -> Act:
    players = lock_accounts(losses.values_list("player_id", flat=True))
    found = list(losses.filter(player_id__in=players))  # read again, now that they cannot change
    if not found:
        raise NotDone(f"There are no points left to {'give' if refunded else 'take'} back.")
    summary = {
        "losses": [loss.id for loss in found],
        "points": -sum(loss.points for loss in found if not loss.voided),
        "players": len({loss.player_id for loss in found}),
    }
    act = log.write(by, Kind.REFUND if refunded else Kind.RECLAIM, cheat_id, cheat_id, after=summary)
    corrections.set_refunded(found, players, refunded=refunded, now=clock.now())
    points = Counter[UUID]()
    for loss in found:
        points[loss.player_id] -= 0 if loss.voided else loss.points
    for player_id, count in (+points).items():
        given = f"You have got back {count:,} rating points that you lost to a player who broke the rules."
        notices.tell_of(act, players[player_id], given if refunded else f"A refund of {count:,} points was reversed.")
    return act
