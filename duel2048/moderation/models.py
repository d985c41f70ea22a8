from uuid import uuid4

from django.db import models
from django.db.models import Q

from accounts.models import User
from duel2048.arenas import models as arenas
from duel2048.duels import models as duels
from duel2048.games import models as games
from leaderboard import models as boards


class Case(models.Model):
    """Something for a moderator to look at: a player's report or appeal, or a flag that the server raised."""

    class Kind(models.TextChoices):
        REPORT = "report", "Reported by a player"
        APPEAL = "appeal", "Appeal"
        PACE = "pace", "Flagged: too fast for a hand"
        REGULARITY = "regularity", "Flagged: too regular for a hand"
        TRADING = "trading", "Flagged: traded wins"
        ENGINE = "engine", "Flagged: plays like a program"
        LUCK = "luck", "Flagged: too lucky"
        COPIED = "copied", "Flagged: copied another game"
        FARMING = "farming", "Flagged: farmed wins"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    kind = models.CharField(max_length=20, choices=Kind)
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports_filed")
    player = models.ForeignKey(User, models.CASCADE, related_name="cases")
    partner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # in traded wins
    game = models.ForeignKey(games.Game, models.SET_NULL, null=True, related_name="cases")
    earlier_game = models.ForeignKey(games.Game, models.SET_NULL, null=True, related_name="+")  # that `game` copies
    notice = models.OneToOneField("Notice", models.CASCADE, null=True, related_name="appeal")  # that is appealed
    reason = models.TextField()
    created_at = models.DateTimeField()
    closed = models.BooleanField(default=False)
    holding = models.BooleanField(default=False, db_default=False)  # its player is off the people's boards
    released = models.BooleanField(default=False, db_default=False)  # it held them, and a moderator ended that

    class Meta:
        default_permissions = ["view"]
        indexes = [
            models.Index(fields=["created_at", "id"], name="cases_by_age"),
            models.Index(fields=["created_at", "id"], condition=Q(closed=False), name="open_cases"),
            models.Index(fields=["kind", "closed", "created_at", "id"], name="cases_by_kind"),
        ]

    def __str__(self) -> str:
        return f"{'Appeal by' if self.kind == self.Kind.APPEAL else 'Case of'} {self.player}"


class ScreenedGame(models.Model):
    """What screening keeps of a person's duel or daily game, to set later games beside it."""

    game = models.OneToOneField(games.Game, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField(db_index=True)  # of its last input
    luck = models.JSONField()  # a `Luck` by each evaluator
    line = models.UUIDField(null=True)  # of a daily game: see `signs.copied.line_of`
    line_at = models.DateTimeField(null=True)  # when it came to that position

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["line"], condition=Q(line__isnull=False), name="games_by_line")]

    def __str__(self) -> str:
        return str(self.game_id)


class Notice(models.Model):
    """What a player was told: of an act, of a hold, or of how their report or appeal ended."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=20)  # a `NoticeKind`
    message = models.TextField()
    game = models.ForeignKey(games.Game, models.SET_NULL, null=True, related_name="+")
    act = models.ForeignKey("Act", models.CASCADE, null=True, related_name="notices")
    created_at = models.DateTimeField()
    appealable = models.BooleanField()

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["player", "created_at", "id"], name="notices_of_player")]

    def __str__(self) -> str:
        return self.message


class Act(models.Model):
    """One line of the moderators' log. It holds what is needed to reverse it."""

    class Kind(models.TextChoices):
        HIDE = "hide", "Hid a game"
        RESTORE = "restore", "Restored a game"
        BAN = "ban", "Banned"
        UNBAN = "unban", "Lifted a ban"
        WARN = "warn", "Warned"
        WITHDRAW = "withdraw", "Withdrew a warning"
        RENAME = "rename", "Renamed"
        MARK_BOT = "mark_bot", "Marked as a bot"
        MARK_HUMAN = "mark_human", "Marked as a human"
        VOID = "void", "Voided a duel"
        REINSTATE = "reinstate", "Reinstated a duel"
        REFUND = "refund", "Refunded opponents"
        RECLAIM = "reclaim", "Took back a refund"
        CLOSE = "close", "Closed a case"
        REOPEN = "reopen", "Reopened a case"
        RELEASE = "release", "Released from a hold"
        HOLD = "hold", "Held again"
        APPOINT = "appoint", "Made a moderator"
        DISMISS = "dismiss", "Dismissed a moderator"
        RENAME_ARENA = "rename_arena", "Renamed an arena"
        RENAME_NICKNAME = "rename_nickname", "Changed a nickname"
        UNLIST = "unlist", "Unlisted an arena"
        RELIST = "relist", "Listed an arena again"
        CANCEL = "cancel", "Cancelled an arena"
        UNCANCEL = "uncancel", "Brought back an arena"

    at = models.DateTimeField()
    author = models.ForeignKey(User, models.PROTECT, related_name="acts_done")
    kind = models.CharField(max_length=20, choices=Kind)
    reason = models.TextField()  # for moderators
    message = models.TextField(default="", db_default="")  # for the player
    # No constraints, so that the log outlasts a cleared guest and their games.
    player = models.ForeignKey(User, models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    target = models.UUIDField(db_index=True)  # a game, a duel, an arena, a case or the player, by `kind`
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversed_by")

    class Meta:
        default_permissions = ["view"]
        permissions = [
            ("hide_games", "Can hide and restore games"),
            ("ban_players", "Can ban and unban players"),
            ("rename_players", "Can rename players"),
            ("mark_bots", "Can mark accounts as bots or humans"),
            ("void_duels", "Can void and reinstate duels"),
            ("refund_rating", "Can give back rating lost to a player"),
            ("close_cases", "Can close and reopen cases"),
            ("warn_players", "Can warn players"),
            ("release_players", "Can release players whom a flag holds"),
            ("appoint_moderators", "Can appoint and dismiss moderators"),
            ("rename_arenas", "Can rename arenas"),
            ("unlist_arenas", "Can unlist arenas and list them again"),
            ("cancel_arenas", "Can cancel arenas and bring them back"),
        ]
        indexes = [models.Index(fields=["kind", "-id"], name="acts_by_kind")]
        verbose_name = "log entry"
        verbose_name_plural = "log"

    def __str__(self) -> str:
        return self.get_kind_display()


# Other apps' rows under the admin's own names, each with a permission to view and no other.


class Entry(boards.Entry):
    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name_plural = "leaderboards"


class Player(User):
    class Meta:
        proxy = True
        default_permissions = ["view"]


class Game(games.Game):
    class Meta:
        proxy = True
        default_permissions = ["view"]


class Duel(duels.Duel):
    class Meta:
        proxy = True
        default_permissions = ["view"]


class Arena(arenas.Arena):
    class Meta:
        proxy = True
        default_permissions = ["view"]
