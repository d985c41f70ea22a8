"""Telling the feed's subscribers that listed duels have started or finished."""

from collections.abc import Sequence
from typing import Annotated

from duel2048.common.about import about
from duel2048.common.events import topics
from duel2048.common.events.event import Event, Pushed, encode
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.shapes import DuelShape, show_duel


class FeedFrame(Pushed, tag="feed"):
    """A listed duel became active, or finished. It comes after `subscribe` with `feed`, and may be lost in a fault.
    To miss no result, read `GET /results`."""

    duel: Annotated[DuelShape, about("The duel, of any mode. Its `game` is null, for its players too.")]


def news_of(listed: Sequence[SeatedDuel]) -> list[Event]:
    return [event for seated in listed for event in _events(seated)]


def _events(seated: SeatedDuel) -> list[Event]:
    """A socket that is in several of the audiences hears it in the first of them."""
    frame = encode(FeedFrame(show_duel(seated, None)))
    audiences = (topics.FEED, *(topics.feed_of(seat.user_id) for seat in seated.seats))
    return [Event(topic, frame, skip=audiences[:place], can_wait=True) for place, topic in enumerate(audiences)]
