"""Reacting, over the socket."""

from typing import Annotated

from msgspec import UNSET, Struct

from duel2048.common.about import about
from duel2048.common.database import threads
from duel2048.common.parsing import parse_id
from duel2048.gateway.frames import OkFrame, Ref
from duel2048.gateway.handlers import PLAYS, handler, player_of
from duel2048.gateway.peer import Peer
from duel2048.people import reactions


class ReactFrame(Struct, tag="react"):
    """Send an emoji to the opponent and spectators. Players only, until two minutes after the end."""

    duel: Annotated[str, about("The duel's id.")]
    emoji: Annotated[str, about("One of the `reactions` in the server's config.")]
    ref: Ref = UNSET


@handler("play", *PLAYS, "duel_closed")
async def react(peer: Peer, frame: ReactFrame) -> OkFrame:
    await threads.FOR_PLAYERS.run(reactions.react, parse_id(frame.duel, "duel"), player_of(peer), frame.emoji)
    return OkFrame()
