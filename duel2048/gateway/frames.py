"""The frames that a client sends, and their replies. Those pushed as events are defined beside what they show.

The first sentence about each is its summary.
"""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from accounts.shapes import UserShape
from duel2048.common.about import about
from duel2048.common.clock import ServerTime
from duel2048.common.events.event import ReplyRef
from duel2048.duels.shapes import DuelShape
from duel2048.play.replies import PlayedShape, RefusalShape
from duel2048.play.rules import Inputs

Ref: TypeAlias = Annotated[Any, about("Any JSON value of your choice. The reply has the same `ref`.")]


class AuthFrame(Struct, tag="auth"):
    """Say who you are. It must be the first frame, within 5 seconds, unless the handshake had an `Authorization`
    header. A refusal is told by the close code alone."""

    token: Annotated[str | None, about("An account's token, or null to spectate only.")]
    ref: Ref = UNSET


class InputFrame(Inputs, gc=False, tag="input"):
    """Play actions in a game, solo or duel. You need not wait for one reply before sending the next frame. Actions
    that repeat what is stored at their numbers are skipped, so after a reconnect send again all that was not
    answered."""

    game: Annotated[str, about("The id of one of your games.")]
    ref: Ref = UNSET


class Subscription(Struct):
    duel: Annotated[str | UnsetType | None, about("A duel's id. Give one of this, `arena` and `feed`.")] = UNSET
    arena: Annotated[str | UnsetType | None, about("An arena's id.")] = UNSET
    feed: Annotated[
        Literal["duels", "cases"] | UnsetType | None,
        about("`duels`: listed duels, as they start and finish. `cases`: new cases, for the `moderate` scope."),
    ] = UNSET
    user: Annotated[
        str | UnsetType | None,
        about("With the feed `duels`: a username, or an id, which outlasts it, for that player's duels only."),
    ] = UNSET
    ref: Ref = UNSET


class SubscribeFrame(Subscription, tag="subscribe"):
    """Watch a duel or an arena, or follow a feed. A duel is answered with `duel`, and its `duel`, `progress` and
    `reaction` frames follow; your own need no subscription. An arena is answered with `arena`, and more of those
    follow. A feed is answered with `ok`, and `feed` or `case` frames follow."""


class UnsubscribeFrame(Subscription, tag="unsubscribe"):
    """End the subscription that had these fields. A player goes on hearing of their own duel."""


class PingFrame(Struct, tag="ping"):
    """Ask for the server's time. Use it to measure lag and your clock's skew."""

    ref: Ref = UNSET


class HelloFrame(Struct, tag="hello"):
    """The first frame on every accepted socket. It has all that you need to carry on after a reconnect."""

    user: Annotated[UserShape | None, about("Who you are, or null with no token or one that only watches.")]
    server_time: ServerTime
    duel: Annotated[DuelShape | None, about("Your unfinished duel, or null.")]
    last_duel: Annotated[DuelShape | None, about("Your latest duel that has ended, or null.")]
    ref: ReplyRef = UNSET


class GameFrame(PlayedShape, gc=False, tag="game"):
    """The answer to `input`. It is sent once the inputs are committed."""

    ref: ReplyRef = UNSET


class OkFrame(Struct, tag="ok"):
    """The answer to a frame that gives nothing back."""

    ref: ReplyRef = UNSET


class PongFrame(Struct, tag="pong"):
    """The answer to `ping`."""

    server_time: ServerTime
    ref: ReplyRef = UNSET


class ErrorFrame(RefusalShape, tag="error"):
    """A frame was refused. The socket stays open."""

    ref: ReplyRef = UNSET
