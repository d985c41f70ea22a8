"""Telling of a duel's change. A player's frame has their own game; a spectator's, and the feed's, has none."""

from collections.abc import Sequence
from typing import Annotated
from uuid import UUID

from msgspec import UNSET

from duel2048.common.about import about
from duel2048.common.events import topics
from duel2048.common.events.event import Event, Pushed, ReplyRef, encode
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.shapes import DuelShape, show_duel
from duel2048.games.events import progress_subject


class DuelFrame(Pushed, tag="duel"):
    """A duel changed: matched, ready, started, over, or a rematch wanted. It is also the answer to `subscribe`."""

    duel: Annotated[DuelShape, about("The whole duel, with your own game if you play in it.")]
    ref: ReplyRef = UNSET


def duel_changed(seated: SeatedDuel) -> list[Event]:
    readers = (*(seat.user_id for seat in seated.seats), None)
    return [duel_event(seated, reader, encode(DuelFrame(show_duel(seated, reader)))) for reader in readers]


def duel_event(seated: SeatedDuel, reader: UUID | None, frame: str = "") -> Event:
    """The duel's subject is its topic. A player who hears of it follows it, for the opponent's progress.

    With no frame, it stands for a reply that shows the duel.
    """
    topic, players = topics.duel(seated.duel.id), [seat.user_id for seat in seated.seats]
    progress = {progress_subject(seat.game_id): seat.game.seq for seat in seated.seats}
    event = Event(topic, frame, topic, seated.duel.version, also_shows=progress)
    if reader is not None and reader in players:
        event.topic, event.follow = topics.account(reader), topic
    else:
        event.skip = tuple(map(topics.account, players))
    return event


class FeedFrame(Pushed, tag="feed"):
    """A listed duel became active, or finished. It comes after `subscribe` with `feed`, and may be lost in a fault.
    To miss no result, read `GET /results`."""

    duel: Annotated[DuelShape, about("The duel, of any mode. Its `game` is null, for its players too.")]


def feed_events(listed: Sequence[SeatedDuel]) -> list[Event]:
    return [event for seated in listed for event in _feed_events_of(seated)]


def _feed_events_of(seated: SeatedDuel) -> list[Event]:
    """A socket that is in several of the audiences hears it in the first of them."""
    frame = encode(FeedFrame(show_duel(seated, None)))
    audiences = (topics.FEED, *(topics.feed_of(seat.user_id) for seat in seated.seats))
    return [Event(topic, frame, skip=audiences[:place], can_wait=True) for place, topic in enumerate(audiences)]
