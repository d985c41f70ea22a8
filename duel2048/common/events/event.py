"""An event is a frame and its audience. Whoever carries it need not know what the frame says."""

from collections.abc import Iterable
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Struct

from duel2048.common.about import about

# Any frame may be sent without one, so the default is `UNSET`.
ReplyRef: TypeAlias = Annotated[Any, about("The `ref` of the frame that this answers, if it had one.")]

_encode = msgspec.json.Encoder().encode


class Pushed(Struct):
    """The base of each frame that the server sends unasked, which puts it in the AsyncAPI description."""


class Event(Struct, array_like=True, gc=False):
    """Servers of two versions exchange these during an upgrade, so a new field goes last, with a default."""

    topic: str
    frame: str  # encoded once, by the process that made the change
    # What the frame is a state of, and how late a state. A socket is sent none that it has seen or passed.
    subject: str = ""
    rank: int = 0
    latest_only: bool = False  # a later state may take this one's place on the way
    skip: tuple[str, ...] = ()  # topics, of accounts or subscribed to, whose sockets do not hear it
    follow: str = ""  # a topic that whoever hears this hears too, from then on
    also_shows: dict[str, int] | None = None  # the ranks of other subjects in the frame
    can_wait: bool = False  # it must hold up no other event, and is dropped if too many such are waiting


def encode(frame: Struct) -> str:
    return _encode(frame).decode()


class Pending:
    """Events in the order they came, but only the latest of those that allow it."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._events: dict[object, Event] = {}
        for event in events:
            self.add(event)

    def add(self, event: Event) -> None:
        key = (event.topic, event.subject) if event.latest_only else object()
        if self._events.setdefault(key, event).rank < event.rank:
            self._events[key] = event

    def remove_all(self) -> list[Event]:
        events, self._events = self._events, {}
        return list(events.values())
