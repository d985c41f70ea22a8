"""Each act as a moderator meets it: its button, what it will do in plain words, and what it asks for."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from django import forms
from django.db.models import Model

from accounts.models import FOR_GOOD
from accounts.usernames import validate_username
from duel2048.arenas import hosting
from duel2048.common import clock
from duel2048.moderation.acts import arenas, players, queue, results, reversing
from duel2048.moderation.acts.log import Kind
from duel2048.moderation.models import Act, Arena, Duel, Game, Player, Report

REASON_CHARS = 2000


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=REASON_CHARS,
        widget=forms.Textarea({"rows": 3, "autofocus": True}),
        help_text="It goes in the log, under your name. Players do not see it.",
        error_messages={"required": "Give a reason."},
    )


class BanForm(ReasonForm):
    until = forms.DateField(
        required=False,
        widget=forms.DateInput({"type": "date"}),
        help_text="The ban ends as this day begins, in UTC. Leave it empty to ban for good.",
    )

    def clean_until(self) -> datetime:
        day: date | None = self.cleaned_data["until"]
        if day is None:
            return FOR_GOOD
        if day <= clock.now().date():
            raise forms.ValidationError("Choose a day after today.")
        return min(datetime.combine(day, time(), UTC), FOR_GOOD)


class RenameForm(ReasonForm):
    username = forms.CharField(
        label="New name",
        initial=lambda: f"player-{secrets.randbelow(10**8):08}",
        validators=[validate_username],
        help_text="Keep this one or type another.",
    )


class ArenaNameForm(ReasonForm):
    name = forms.CharField(label="New name", initial="Arena", help_text="Keep this one or type another.")

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not hosting.is_name(name):
            raise forms.ValidationError(hosting.NAME_RULE)
        return name


@dataclass(frozen=True)
class Button:
    label: str
    effect: str
    model: type[Model]
    do: Callable[..., Act]  # takes a warrant, the target's id and the form's other fields
    form: type[ReasonForm] = ReasonForm
    grave: bool = False


BUTTONS: dict[str, Button] = {
    Kind.HIDE: Button(
        "Hide",
        "A hidden game leaves every leaderboard, and the player's next best takes its place.",
        Game,
        lambda by, game: results.set_hidden(by, game, hidden=True),
        grave=True,
    ),
    Kind.RESTORE: Button(
        "Restore",
        "A restored game counts on the leaderboards again.",
        Game,
        lambda by, game: results.set_hidden(by, game, hidden=False),
    ),
    Kind.BAN: Button(
        "Ban",
        "A banned player leaves every leaderboard, and cannot log in or play. They resign any duel "
        "they are in, and their invites are cancelled: lifting the ban brings back everything but those.",
        Player,
        players.set_ban,
        BanForm,
        grave=True,
    ),
    Kind.UNBAN: Button(
        "Lift the ban",
        "The player can play again, and returns to the leaderboards.",
        Player,
        lambda by, player: players.set_ban(by, player, None),
    ),
    Kind.RENAME: Button(
        "Rename",
        "The new name shows everywhere at once. The player stays logged in, and uses it for their next login.",
        Player,
        players.rename,
        RenameForm,
    ),
    Kind.MARK_BOT: Button(
        "Mark as a bot",
        "The account's results move to the bots' leaderboards, and it meets only bots in quick match.",
        Player,
        lambda by, player: players.set_bot(by, player, bot=True),
    ),
    Kind.MARK_HUMAN: Button(
        "Mark as a human",
        "The account's results move to the humans' leaderboards, and it meets humans in quick match.",
        Player,
        lambda by, player: players.set_bot(by, player, bot=False),
    ),
    Kind.VOID: Button(
        "Void",
        "A void duel counts for neither player: both changes of rating are taken back, and it leaves the "
        "leaderboards and their statistics.",
        Duel,
        lambda by, duel: results.set_voided(by, duel, voided=True),
        grave=True,
    ),
    Kind.REINSTATE: Button(
        "Reinstate",
        "The duel counts again, for ratings, leaderboards and statistics.",
        Duel,
        lambda by, duel: results.set_voided(by, duel, voided=False),
    ),
    Kind.REFUND: Button(
        "Refund opponents",
        "Everyone who lost rating to this player gets those points back. No loss is paid back twice, even if "
        "its duel is voided too. This player's own rating stays as it is.",
        Player,
        results.refund_opponents,
    ),
    Kind.CLOSE: Button(
        "Close",
        "A closed report leaves the queue. Nothing happens to the player.",
        Report,
        lambda by, report: queue.set_closed(by, report, closed=True),
    ),
    Kind.REOPEN: Button(
        "Reopen",
        "The report goes back in the queue.",
        Report,
        lambda by, report: queue.set_closed(by, report, closed=False),
    ),
    Kind.APPOINT: Button(
        "Make a moderator",
        "The player can log in here with their own password, and do all that a moderator can.",
        Player,
        lambda by, player: players.set_moderator(by, player, moderator=True),
    ),
    Kind.DISMISS: Button(
        "Dismiss as a moderator",
        "The player loses these pages at once, and can still play.",
        Player,
        lambda by, player: players.set_moderator(by, player, moderator=False),
    ),
    Kind.RENAME_ARENA: Button(
        "Rename", "The new name shows everywhere at once. The link stays.", Arena, arenas.rename, ArenaNameForm
    ),
    Kind.UNLIST: Button(
        "Unlist",
        "The arena leaves the public list, and its duels the feeds. Whoever has its link can still play.",
        Arena,
        lambda by, arena: arenas.set_listed(by, arena, listed=False),
    ),
    Kind.RELIST: Button(
        "List again",
        "The arena returns to the public list, and its duels to the feeds.",
        Arena,
        lambda by, arena: arenas.set_listed(by, arena, listed=True),
    ),
    Kind.CANCEL: Button(
        "Cancel the arena",
        "Nobody can enter a cancelled arena, and it pairs no more. Duels under way are played out.",
        Arena,
        lambda by, arena: arenas.set_cancelled(by, arena, cancelled=True),
        grave=True,
    ),
    Kind.UNCANCEL: Button(
        "Bring back",
        "The arena goes on with its standings as they were, or is finished if its time has passed.",
        Arena,
        lambda by, arena: arenas.set_cancelled(by, arena, cancelled=False),
    ),
    "reverse": Button(
        "Reverse",
        "Things go back to how they were before this act. The log keeps both lines.",
        Act,
        lambda by, act: reversing.reverse(by, Act.objects.get(id=act)),
    ),
}
