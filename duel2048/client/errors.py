"""What a call can raise: one class per `code` of the API, and a few for an answer that never came."""

from collections.abc import Mapping
from datetime import datetime
from typing import ClassVar

from duel2048.client.values import Game, Rules


class ClientError(Exception):
    """The base of everything that the client raises about a server."""


class Unreachable(ClientError):
    """The server did not answer. A call that is not safe to repeat may or may not have been carried out."""


class BadReply(ClientError):
    """Whatever answered does not speak this API."""


class SignInFailed(ClientError):
    """Signing in through the browser gave no token: the player said no, say, or never answered."""


class Refusal(ClientError):
    """The server said no. Raised as it is for a code newer than this client.

    >>> refusal = Refusal.for_code("own_invite")("own_invite", "This invite is your own.")
    >>> type(refusal).__name__, refusal.code, str(refusal)
    ('OwnInvite', 'own_invite', 'This invite is your own.')
    """

    _classes: ClassVar[dict[str, type["Refusal"]]] = {}

    def __init_subclass__(cls, code: str | None = None) -> None:
        if code:
            Refusal._classes[code] = cls

    @staticmethod
    def for_code(code: str) -> type["Refusal"]:
        return Refusal._classes.get(code, Refusal)

    def __init__(
        self,
        code: str,
        detail: str,
        *,
        errors: Mapping[str, list[str]] | None = None,
        game: Game | None = None,
        retry_after: float | None = None,
        rules: Rules | None = None,
        until: datetime | None = None,
        message: str | None = None,
        token: str | None = None,
        scope: str | None = None,
        cause: str | None = None,
    ) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.errors = dict(errors or {})  # field -> messages
        self.game = game  # as stored, when an input was refused
        self.retry_after = retry_after  # seconds
        self.rules = rules  # with `wrong_size`
        self.until = until  # with `banned`
        self.message = message  # with `banned`: what the moderator says
        self.token = token  # with `banned` at login: for a client that reads the notices, and appeals
        self.scope = scope  # with `forbidden`: the one that the token lacks
        self.cause = cause  # with `unavailable`: "database" or "busy", unless a proxy answered

    def __str__(self) -> str:
        return self.detail or self.code


class InputRefused(Refusal):
    """The base of the refusals that only an input can meet. `game` is the game as stored."""


class Invalid(Refusal, code="invalid"):
    """A field is wrong; `errors` says which and why."""


class Unauthenticated(Refusal, code="unauthenticated"):
    """The token is missing, wrong or revoked."""


class BadCredentials(Refusal, code="bad_credentials"):
    """The username or the password is wrong."""


class Forbidden(Refusal, code="forbidden"):
    """This account or token may not do that."""


class Banned(Refusal, code="banned"):
    """A moderator has banned the account, up to `until` or, if that is None, for good."""


class NotAccepting(Refusal, code="not_accepting"):
    """That player cannot be invited."""


class NotFound(Refusal, code="not_found"):
    """There is no such thing."""


class MethodNotAllowed(Refusal, code="method_not_allowed"):
    """The route does not take this method."""


class TooLarge(Refusal, code="too_large"):
    """The body is over the limit."""


class UnsupportedMediaType(Refusal, code="unsupported_media_type"):
    """The body is not JSON."""


class UsernameTaken(Refusal, code="username_taken"):
    """Another account has that name."""


class PlayerBusy(Refusal, code="player_busy"):
    """The caller is in an unfinished duel."""


class HostBusy(Refusal, code="host_busy"):
    """The invite's host is in another duel; the invite stays open."""


class OwnInvite(Refusal, code="own_invite"):
    """A host cannot accept their own invite."""


class InviteClosed(Refusal, code="invite_closed"):
    """The invite was accepted, cancelled or declined, or has expired."""


class WrongSize(Refusal, code="wrong_size"):
    """The board is not of the size that was asked for; `rules` has its own."""


class NotFinished(Refusal, code="not_finished"):
    """The game or duel has to end first."""


class DuelClosed(Refusal, code="duel_closed"):
    """It is too late for a rematch or a reaction."""


class ArenaClosed(Refusal, code="arena_closed"):
    """The arena's time is over, or it is cancelled."""


class LimitReached(Refusal, code="limit_reached"):
    """The account or game is at one of the limits in `Config.limits`."""


class RateLimited(Refusal, code="rate_limited"):
    """Too many calls, and `retry_after` is beyond the client's patience."""


class ServerError(Refusal, code="server_error"):
    """The server met a fault of its own."""


class Unavailable(Refusal, code="unavailable"):
    """The server is full or has lost its database. Unless `cause` is `busy`, the call may have been carried out."""


class SeqConflict(InputRefused, code="seq_conflict"):
    """Another device has moved in this game."""


class SeqGap(InputRefused, code="seq_gap"):
    """An earlier input has not been stored."""


class NotStarted(InputRefused, code="not_started"):
    """The duel's clock has not started."""


class TooFast(InputRefused, code="too_fast"):
    """The input is ahead of the pace rule."""


class GameOver(InputRefused, code="game_over"):
    """The game has ended."""


class Paused(InputRefused, code="paused"):
    """The game has just been won, and waits for "continue"."""


class NotAllowedInDaily(InputRefused, code="not_allowed_in_daily"):
    """The daily game has no undo."""


class NotAllowedInDuel(InputRefused, code="not_allowed_in_duel"):
    """A duel has no undo, continue or end."""


class NothingToUndo(InputRefused, code="nothing_to_undo"):
    """No move is left to take back."""


class NotPaused(InputRefused, code="not_paused"):
    """Only a paused game can continue."""
