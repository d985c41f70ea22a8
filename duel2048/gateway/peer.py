"""One socket's client: who it is, what it hears, and what it has seen, so that nothing old or repeated is sent."""

from uuid import UUID

from accounts.models import Token
from accounts.scopes import access_of, identifying
from duel2048.common import clock
from duel2048.common.events import topics
from duel2048.common.events.event import Event
from duel2048.gateway.hub import Hub
from duel2048.gateway.outbox import Outbox

# Well above what a socket can follow at once. A subject that is forgotten costs one repeated frame.
SUBJECTS_KEPT = 256


class Peer:
    def __init__(self, hub: Hub, outbox: Outbox, token: Token | None, presence: int) -> None:
        self.outbox, self.presence = outbox, presence
        self.token: UUID | None = token.id if token else None
        self.user: UUID | None = own.user_id if (own := identifying(token)) else None
        self.access = access_of(token)
        self.account = topics.account(self.user) if self.user else None
        self.opened_at = self.checked_at = clock.now()
        self.own_topics: set[str] = set()
        self.subscriptions: set[str] = set()
        self.seen: dict[str, int] = {}
        self._hub = hub
        self._held: list[Event] | None = None
        self._holds_all = False
        if self.account:
            self._follow(self.account)

    def hear(self, event: Event) -> None:
        if self._held is not None and (event.topic == self.account or self._holds_all):
            self._held.append(event)
        elif self.account not in event.skip and event.rank > self.seen.get(event.subject, -1):
            if event.skip and not self.subscriptions.isdisjoint(event.skip):
                return
            self.note(event)
            self.outbox.put(event.frame)

    def note(self, event: Event) -> None:
        """The client has been shown what this event shows, by it or by a reply."""
        if event.subject:
            self.saw(event.subject, event.rank)
        if event.follow:
            self._follow(event.follow)
        for subject, rank in event.also_shows.items() if event.also_shows else ():
            if subject not in self.seen:
                self.saw(subject, rank)

    def saw(self, subject: str, rank: int) -> None:
        known = self.seen.pop(subject, -1)
        self.seen[subject] = rank if rank > known else known
        if known < 0 and len(self.seen) > SUBJECTS_KEPT:
            del self.seen[next(iter(self.seen))]

    def await_reply(self) -> None:
        """The account's events wait for `reply`, since the frame in hand may be their cause."""
        self._held = []

    async def await_topics(self) -> None:
        """Until the other processes know of its topics. None of their events may come before the reply."""
        self._holds_all = True
        await self._hub.interests.known()
        self._holds_all = False

    def reply(self, frame: str) -> None:
        self.outbox.put(frame)
        held, self._held = self._held, None
        for event in held or ():
            self.hear(event)

    def subscribe(self, topic: str) -> None:
        self.subscriptions.add(topic)
        if topic not in self.own_topics:
            self._hub.add(topic, self.hear, spectator=True)

    def unsubscribe(self, topic: str) -> None:
        """A player goes on hearing of their own duel."""
        self.subscriptions.discard(topic)
        if topic not in self.own_topics:
            self.forget(topic)

    def forget(self, topic: str) -> None:
        self.own_topics.discard(topic)
        self._hub.remove(topic, self.hear)

    def leave(self) -> None:
        for topic in self.own_topics | self.subscriptions:
            self.forget(topic)

    def _follow(self, topic: str) -> None:
        self.own_topics.add(topic)
        self._hub.add(topic, self.hear)
