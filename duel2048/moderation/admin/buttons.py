"""Each act as a moderator meets it: its button, what it will do in plain words, and what it asks for."""

import secrets
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any

from django import forms
from django.db.models import Model

from accounts.models import FOR_GOOD
from accounts.usernames import validate_username
from duel2048.arenas import hosting
from duel2048.common import clock
from duel2048.common.limits import LIMITS
from duel2048.moderation.acts.log import Kind
from duel2048.moderation.models import Act, Arena, Case, Duel, Game, Player


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=LIMITS.report_reason_chars,
        widget=forms.Textarea({"rows": 3, "autofocus": True}),
        help_text="It goes in the log, under your name. Players do not see it.",
        error_messages={"required": "Give a reason."},
    )
    message = forms.CharField(
        required=False,
        max_length=LIMITS.report_reason_chars,
        widget=forms.Textarea({"rows": 2}),
        help_text="Whoever is told of this reads it. Without one, their notice says in general words what was done.",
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
    name = forms.CharField(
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


class NicknameForm(ReasonForm):
    arena = forms.UUIDField(widget=forms.HiddenInput)
    name = forms.CharField(label="New nickname", required=False, help_text="With none, the row shows the username.")


class StaffForm(ReasonForm):
    message = None  # type: ignore[assignment]  # no notice is sent


@dataclass(frozen=True)
class Button:
    label: str
    effect: str
    model: type[Model]
    form: type[ReasonForm] = ReasonForm
    grave: bool = False


BUTTONS: dict[str, Button] = {
    Kind.HIDE: Button(
        "Hide",
        "A hidden game leaves every leaderboard, and the player's next best takes its place.",
        Game,
        grave=True,
    ),
    Kind.RESTORE: Button(
        "Restore",
        "A restored game counts on the leaderboards again.",
        Game,
    ),
    Kind.BAN: Button(
        "Ban",
        "A banned player leaves every leaderboard, and cannot log in or play. They resign any duel "
        "they are in, and their invites are cancelled: lifting the ban brings back everything but those.",
        Player,
        BanForm,
        grave=True,
    ),
    Kind.UNBAN: Button(
        "Lift the ban",
        "The player can play again, and returns to the leaderboards.",
        Player,
    ),
    Kind.WARN: Button(
        "Warn", "The player gets a notice with your message. It ends a hold, and changes nothing else.", Player
    ),
    Kind.RENAME: Button(
        "Rename",
        "The new name shows everywhere at once. The player stays logged in, and uses it for their next login.",
        Player,
        RenameForm,
    ),
    Kind.MARK_BOT: Button(
        "Mark as a bot",
        "The account's results move to the bots' leaderboards, and it meets only bots in quick match.",
        Player,
    ),
    Kind.MARK_HUMAN: Button(
        "Mark as a human",
        "The account's results move to the humans' leaderboards, and it meets humans in quick match.",
        Player,
    ),
    Kind.VOID: Button(
        "Void",
        "A void duel counts for neither player: both changes of rating are taken back, and it leaves the "
        "leaderboards and their statistics.",
        Duel,
        grave=True,
    ),
    Kind.REINSTATE: Button(
        "Reinstate",
        "The duel counts again, for ratings, leaderboards and statistics.",
        Duel,
    ),
    Kind.REFUND: Button(
        "Refund opponents",
        "Everyone who lost rating to this player gets those points back. No loss is paid back twice, even if "
        "its duel is voided too. This player's own rating stays as it is.",
        Player,
    ),
    Kind.CLOSE: Button(
        "Close",
        "A closed case leaves the queue, and holds its player no more. Whoever sent it is told how it ended.",
        Case,
    ),
    Kind.REOPEN: Button(
        "Reopen",
        "The case goes back in the queue.",
        Case,
    ),
    Kind.RELEASE: Button("Release", "The player returns to the leaderboards. The case stays open.", Player),
    Kind.APPOINT: Button(
        "Make a moderator",
        "The player can log in here with their own password, and do all that a moderator can.",
        Player,
        StaffForm,
    ),
    Kind.DISMISS: Button(
        "Dismiss as a moderator",
        "The player loses these pages at once, and can still play.",
        Player,
        StaffForm,
    ),
    Kind.RENAME_ARENA: Button("Rename", "The new name shows everywhere at once. The link stays.", Arena, ArenaNameForm),
    Kind.RENAME_NICKNAME: Button(
        "Change the nickname", "The new one shows wherever this arena names the player.", Player, NicknameForm
    ),
    Kind.UNLIST: Button(
        "Unlist",
        "The arena leaves the public list, and its duels the feeds. Whoever has its link can still play.",
        Arena,
    ),
    Kind.RELIST: Button(
        "List again",
        "The arena returns to the public list, and its duels to the feeds.",
        Arena,
    ),
    Kind.CANCEL: Button(
        "Cancel the arena",
        "Nobody can enter a cancelled arena, and it pairs no more. Duels under way are played out.",
        Arena,
        grave=True,
    ),
    Kind.UNCANCEL: Button(
        "Bring back",
        "The arena goes on with its standings as they were, or is finished if its time has passed.",
        Arena,
    ),
    "reverse": Button(
        "Reverse",
        "Things go back to how they were before this act. The log keeps both lines.",
        Act,
    ),
}


def kind_needed(name: str, target: Any) -> str:
    """Reversing an act takes the permission that the act did."""
    return str(target.kind) if name == "reverse" else name
