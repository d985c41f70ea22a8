"""What each frame does. `@handler` takes the frame and its reply from the signature, to serve and to describe."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints
from uuid import UUID

from msgspec import Struct

from accounts.scopes import Access, require
from duel2048.arenas.events import ArenaFrame, frame_for
from duel2048.common import clock
from duel2048.common.database import threads
from duel2048.common.errors import Code, Refused, invalid
from duel2048.common.events import topics
from duel2048.common.limits import LIMITS
from duel2048.common.parsing import parse_id
from duel2048.duels import reactions, reading
from duel2048.duels.events import DuelFrame, duel_event
from duel2048.duels.shapes import show_duel
from duel2048.games.events import game_subject, rank_of
from duel2048.gateway import frames
from duel2048.gateway.peer import Peer
from duel2048.play import moves
from duel2048.play.replies import WITH_GAME
from leaderboard.profiles import find_player

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Handler(NamedTuple):
    frame: type[Struct]
    replies: tuple[type[Struct], ...]
    access: Access
    refusals: tuple[Code, ...]  # its own; bad input, the rate and faults are implied
    run: Callable[[Peer, Any], Awaitable[Any]]


# The union of the frames that a client may send after `hello`, by their tags.
HANDLERS: dict[str, Handler] = {}

_READS: tuple[Code, ...] = ("not_found", "unavailable")
_PLAYS: tuple[Code, ...] = (*_READS, "unauthenticated", "forbidden")


def handler(access: Access, *refusals: Code) -> Callable[[_Function], _Function]:
    def declare(function: _Function) -> _Function:
        def run(peer: Peer, frame: Any) -> Any:
            require(peer.access, access)
            return function(peer, frame)

        types = get_type_hints(function)
        replies = get_args(types["return"]) or (types["return"],)
        HANDLERS[types["frame"].__struct_config__.tag] = Handler(types["frame"], replies, access, refusals, run)
        return function

    return declare


@handler("play", *_PLAYS, *WITH_GAME, "limit_reached", "banned")
async def play(peer: Peer, frame: frames.InputFrame) -> frames.GameFrame:
    played = await moves.submit(parse_id(frame.game, "game"), _player(peer), frame)
    if played.steps:
        peer.saw(game_subject(played.game.id), rank_of(played.game.seq, played.game.status))
    return frames.GameFrame(played.game, played.steps, played.stopped, played.retry_after_ms)


@handler("play", *_PLAYS, "duel_closed")
async def react(peer: Peer, frame: frames.ReactFrame) -> frames.OkFrame:
    await threads.FOR_PLAYERS.run(reactions.react, parse_id(frame.duel, "duel"), _player(peer), frame.emoji)
    return frames.OkFrame()


@handler("public", *_READS, "limit_reached")
async def subscribe(peer: Peer, frame: frames.SubscribeFrame) -> DuelFrame | ArenaFrame | frames.OkFrame:
    topic = await _topic_of(peer, frame)
    if len(peer.subscriptions | {topic}) > LIMITS.subscriptions_per_socket:
        raise Refused(
            "limit_reached", f"A socket may follow {LIMITS.subscriptions_per_socket} duels, arenas and feeds at once."
        )
    reply = await _show(peer, topic)
    peer.subscribe(topic)
    await peer.await_topics()
    return reply


@handler("public", *_READS)
async def unsubscribe(peer: Peer, frame: frames.UnsubscribeFrame) -> frames.OkFrame:
    peer.unsubscribe(await _topic_of(peer, frame))
    return frames.OkFrame()


@handler("public")
async def ping(peer: Peer, frame: frames.PingFrame) -> frames.PongFrame:
    return frames.PongFrame(clock.stamp_ms(clock.now_ms()))


async def _show(peer: Peer, topic: str) -> DuelFrame | ArenaFrame | frames.OkFrame:
    if arena_id := topics.arena_in(topic):
        frame = await threads.FOR_PLAYERS.run(frame_for, arena_id, peer.user)
        peer.saw(topic, frame.arena.version)
        return frame
    if duel_id := topics.duel_in(topic):
        seated = await threads.FOR_PLAYERS.run(reading.read, duel_id)
        peer.note(duel_event(seated, peer.user))
        return DuelFrame(show_duel(seated, peer.user))
    return frames.OkFrame()


async def _topic_of(peer: Peer, frame: frames.Subscription) -> str:
    if sum(isinstance(given, str) for given in (frame.duel, frame.arena, frame.feed)) != 1:
        raise invalid("duel", "Give one of `duel`, `arena` and `feed`.")
    if isinstance(frame.arena, str):
        return topics.arena(parse_id(frame.arena, "arena"), peer.user)
    if isinstance(frame.duel, str):
        return topics.duel(parse_id(frame.duel, "duel"))
    if isinstance(frame.user, str):
        return topics.feed_of(await _id_of(frame.user))
    return topics.FEED


async def _id_of(user: str) -> UUID:
    """From an id or a username. No username is as long as an id."""
    try:
        return parse_id(user, "user")
    except Refused:
        return (await threads.FOR_PLAYERS.run(find_player, user)).id


def _player(peer: Peer) -> UUID:
    assert peer.user
    return peer.user
