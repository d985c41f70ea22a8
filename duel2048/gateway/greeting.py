"""A socket's `hello`."""

from accounts.models import Token
from accounts.shapes import show_user
from duel2048.common import clock
from duel2048.duels import reading
from duel2048.duels.events import duel_event
from duel2048.duels.shapes import show_duel
from duel2048.gateway import frames
from duel2048.gateway.peer import Peer
from duel2048.gateway.together import Together

_latest_duels = Together(reading.latest_duels)


async def greet(peer: Peer, token: Token | None) -> frames.HelloFrame:
    current, last = await _latest_duels.run(token.user_id) if token else (None, None)
    for seated in filter(None, (current, last)):
        peer.note(duel_event(seated, peer.user))
    shown = (show_duel(seated, peer.user) if seated else None for seated in (current, last))
    return frames.HelloFrame(show_user(token.user) if token else None, clock.stamp(clock.now()), *shown)
