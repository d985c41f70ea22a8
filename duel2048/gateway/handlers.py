"""What each frame does. `@handler` takes the frame and its reply from the signature, to serve and to describe.

Another app adds its own in its `frames.py`, which is loaded at the start.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints
from uuid import UUID

from msgspec import Struct

from accounts.scopes import Access, require
from duel2048.common import clock
from duel2048.common.database import threads
from duel2048.common.errors import Code, Refused, invalid
from duel2048.common.events import topics
from duel2048.common.events.event import Pushed
from duel2048.common.limits import LIMITS
from duel2048.common.limits.load import LOAD, Work
from duel2048.common.parsing import parse_id
from duel2048.duels import reading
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


class Watchable(NamedTuple):
    """What `subscribe` can name by its id."""

    frame: type[Pushed]  # the reply
    topic_of: Callable[[UUID, UUID | None], str]  # from the id and the reader
    show: Callable[[Peer, UUID], Awaitable[Pushed]]


# By the field of `subscribe` that has the id.
WATCHABLE: dict[str, Watchable] = {}
# The union of the frames that a client may send after `hello`, by their tags.
HANDLERS: dict[str, Handler] = {}

_READS: tuple[Code, ...] = ("not_found", "unavailable")
PLAYS: tuple[Code, ...] = (*_READS, "unauthenticated", "forbidden")


def handler(access: Access, *refusals: Code, work: Work = "browse") -> Callable[[_Function], _Function]:
    """`work` is its class, which says how soon a busy server refuses it."""

    def declare(function: _Function) -> _Function:
        def run(peer: Peer, frame: Any) -> Any:
            require(peer.access, access)
            LOAD.admit(work)
            return function(peer, frame)

        types = get_type_hints(function)
        replies = get_args(types["return"]) or (types["return"],)
        HANDLERS[types["frame"].__struct_config__.tag] = Handler(types["frame"], replies, access, refusals, run)
        return function

    return declare


@handler("play", *PLAYS, *WITH_GAME, "limit_reached", "banned", work="move")
async def play(peer: Peer, frame: frames.InputFrame) -> frames.GameFrame:
    played = await moves.submit(parse_id(frame.game, "game"), player_of(peer), frame)
    if played.steps:
        peer.saw(game_subject(played.game.id), rank_of(played.game.seq, played.game.status))
    return frames.GameFrame(played.game, played.steps, played.stopped, played.retry_after_ms)


@handler("public", *PLAYS, "limit_reached", work="play")
async def subscribe(peer: Peer, frame: frames.SubscribeFrame) -> frames.OkFrame | Pushed:
    topic, show = await _subject_of(peer, frame)
    if topic == topics.CASES:
        require(peer.access, "moderate")
    elif topic not in peer.own_topics:  # a player follows their own duel however busy the server is
        LOAD.admit("browse")
    if len(peer.subscriptions | {topic}) > LIMITS.subscriptions_per_socket:
        raise Refused(
            "limit_reached", f"A socket may follow {LIMITS.subscriptions_per_socket} duels, arenas and feeds at once."
        )
    reply = await show() if show else frames.OkFrame()
    peer.subscribe(topic)
    await peer.await_topics()
    return reply


@handler("public", *_READS, work="play")
async def unsubscribe(peer: Peer, frame: frames.UnsubscribeFrame) -> frames.OkFrame:
    topic, _ = await _subject_of(peer, frame)
    peer.unsubscribe(topic)
    return frames.OkFrame()


@handler("public", work="play")
async def ping(peer: Peer, frame: frames.PingFrame) -> frames.PongFrame:
    return frames.PongFrame(clock.stamp_ms(clock.now_ms()))


async def _id_of(user: str) -> UUID:
    """From an id or a username. No username is as long as an id."""
    try:
        return parse_id(user, "user")
    except Refused:
        return (await threads.FOR_PLAYERS.run(find_player, user)).id


def watchable(field: str, watched: Watchable) -> None:
    WATCHABLE[field] = watched
    replies: tuple[type[Struct], ...] = (*(each.frame for each in WATCHABLE.values()), frames.OkFrame)
    HANDLERS["subscribe"] = HANDLERS["subscribe"]._replace(replies=replies)


async def _show_duel(peer: Peer, duel_id: UUID) -> DuelFrame:
    seated = await threads.FOR_PLAYERS.run(reading.read, duel_id)
    shown = await threads.FOR_PLAYERS.run(show_duel, seated, peer.user)
    peer.note(duel_event(seated, peer.user))
    return DuelFrame(shown)


watchable("duel", Watchable(DuelFrame, lambda duel_id, reader: topics.duel(duel_id), _show_duel))


async def _subject_of(peer: Peer, frame: frames.Subscription) -> tuple[str, Callable[[], Awaitable[Pushed]] | None]:
    """Its topic, and what makes the reply unless that is `ok`."""
    given = [field for field in (*WATCHABLE, "feed") if isinstance(getattr(frame, field), str)]
    if len(given) != 1:
        raise invalid("duel", f"Give one of {', '.join(f'`{field}`' for field in WATCHABLE)} and `feed`.")
    if watched := WATCHABLE.get(given[0]):
        key = parse_id(getattr(frame, given[0]), given[0])
        return watched.topic_of(key, peer.user), partial(watched.show, peer, key)
    if frame.feed == "cases":
        return topics.CASES, None
    if isinstance(frame.user, str):
        return topics.feed_of(await _id_of(frame.user)), None
    return topics.FEED, None


def player_of(peer: Peer) -> UUID:
    assert peer.user
    return peer.user
