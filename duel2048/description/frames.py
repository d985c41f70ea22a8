"""The socket's frames: what a client may send, what answers it, what is pushed, and how a socket closes."""

from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from duel2048.common.errors import Code
from duel2048.common.limits import LIMITS
from duel2048.description.problems import WITH_GAME, RefusalShape
from duel2048.duels.reactions import ReactionFrame
from duel2048.duels.shapes import DuelFrame
from duel2048.engine.game import Action
from duel2048.games.shapes import ProgressFrame
from duel2048.gateway.frames import GameChangedFrame, GameFrame, HelloFrame, OkFrame, PongFrame
from duel2048.gateway.wire import Close
from duel2048.lobby.shapes import InviteFrame
from duel2048.play.inputs import HIGHEST_SEQ

PATH = "/ws/v1"


# The consumer reads these by hand, to forgive more than they allow.
class AuthFrame(Struct, tag="auth"):
    token: str | None


class InputFrame(Struct, tag="input"):
    game: str
    seq: Annotated[int, Meta(ge=1, le=HIGHEST_SEQ)]
    actions: Annotated[list[Action], Meta(min_length=1, max_length=LIMITS.actions_per_input)]


class ReactFrame(Struct, tag="react"):
    duel: str
    emoji: str


class SubscribeFrame(Struct, tag="subscribe"):
    duel: str


class UnsubscribeFrame(Struct, tag="unsubscribe"):
    duel: str


class PingFrame(Struct, tag="ping"):
    pass


class ErrorFrame(RefusalShape, tag="error"):
    pass


class Exchange(NamedTuple):
    sent: type[Struct]
    reply: type[Struct]
    refusals: tuple[Code, ...]


def type_of(frame: Any) -> str:
    return str(frame.__struct_config__.tag)


_ANY: tuple[Code, ...] = ("invalid", "rate_limited", "server_error")
_READS: tuple[Code, ...] = (*_ANY, "not_found", "unavailable")
_PLAYS: tuple[Code, ...] = (*_READS, "unauthenticated", "forbidden")

EXCHANGES = (
    Exchange(AuthFrame, HelloFrame, ()),
    Exchange(InputFrame, GameFrame, (*_PLAYS, *WITH_GAME, "limit_reached", "banned")),
    Exchange(ReactFrame, OkFrame, (*_PLAYS, "duel_closed")),
    Exchange(SubscribeFrame, DuelFrame, (*_READS, "limit_reached")),
    Exchange(UnsubscribeFrame, OkFrame, (*_ANY, "not_found")),
    Exchange(PingFrame, PongFrame, _ANY),
)
REPLIES: tuple[type[Struct], ...] = (*dict.fromkeys(exchange.reply for exchange in EXCHANGES), ErrorFrame)
PUSHED: tuple[type[Struct], ...] = (HelloFrame, DuelFrame, ProgressFrame, GameChangedFrame, ReactionFrame, InviteFrame)

CLOSE_CODES: dict[int, str] = {
    1002: "The client broke the WebSocket protocol.",
    1008: f"The socket was opened at another path than `{PATH}`.",
    1009: "A frame was over `limits.frame_bytes`.",
    Close.SERVER_ERROR: "A fault in the server.",
    Close.RESTART: "The server is restarting. Duels go on, so reconnect at once.",
    Close.TRY_AGAIN_LATER: "The token could not be checked, as the database cannot be reached.",
    Close.NO_AUTH: "The first frame was not `auth`, or did not come within 5 seconds.",
    Close.BAD_TOKEN: "The token is unknown or revoked, or its account is banned. Do not reconnect with it.",
    Close.NOT_READING: "The client left too much unread, or did not answer a WebSocket ping.",
    Close.FLOODING: "Too many frames, or too many sockets for the account or the address.",
}
