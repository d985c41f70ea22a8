"""Keeping a player off the people's boards until a moderator has looked. Callers hold the account's lock."""

from accounts.models import User
from duel2048.common import clock
from duel2048.moderation import notices
from duel2048.moderation.models import Case, Notice
from leaderboard import record

HELD = (
    "Your results are off the leaderboards until a moderator has looked at your recent games. "
    "You can go on playing, and nothing is lost meanwhile."
)
RELEASED = "A moderator has looked at your games, and your results are back on the leaderboards."


def follow_cases(player: User) -> bool:
    """A player is held exactly while a case holds them. Gives whether that changed."""
    held = Case.objects.filter(player=player, holding=True).exists()
    if held == player.held:
        return False
    player.held = held
    player.save(update_fields=["held"])
    record.player_changed(player, clock.now())
    if not held:
        Notice.objects.filter(player=player, kind="hold").update(appealable=False)
    return True


def begin(player: User, message: str = "") -> None:
    """Call it once a case is `holding`."""
    if follow_cases(player):
        notices.send(player, "hold", message or HELD)


def end(player: User, case: Case | None = None) -> bool:
    """By one case, or by all. Gives whether the player was held, and is no longer."""
    holding = Case.objects.filter(player=player, holding=True)
    (holding.filter(id=case.id) if case else holding).update(holding=False, released=True)
    return follow_cases(player)


def end_by_act(player: User) -> None:
    """A moderator has decided about the player, which is what a hold waits for."""
    if player.held and end(player) and not player.bot and not player.is_banned(clock.now()):
        notices.send(player, "release", "A moderator has looked at your games. Your results are no longer held back.")
