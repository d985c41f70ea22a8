"""Emoji, from a player to the opponent and spectators. They are not stored."""

from datetime import timedelta
from typing import Annotated
from uuid import UUID

from duel2048.common.about import about
from duel2048.common.errors import Refused, invalid
from duel2048.common.events import topics
from duel2048.common.events.event import Pushed
from duel2048.common.events.publishing import publish
from duel2048.common.limits import rates
from duel2048.duels import reading
from duel2048.people import ties

EMOJI = ("👍", "❤️", "😂", "😮", "😢", "🔥", "👏", "🤝")
OPEN_AFTER_END = timedelta(minutes=2)

# Keyboards differ on whether they send it.
_VARIATION_SELECTOR = "\N{VARIATION SELECTOR-16}"
_BY_BARE_FORM = {emoji.replace(_VARIATION_SELECTOR, ""): emoji for emoji in EMOJI}


class ReactionFrame(Pushed, tag="reaction"):
    """A player sent an emoji. Reactions are not stored, so one can be lost in a fault."""

    duel: Annotated[UUID, about("The duel's id.")]
    player: Annotated[UUID, about("The sender's user id.")]
    emoji: Annotated[str, about("What they sent.")]


def react(duel_id: UUID, user_id: UUID, typed: str) -> None:
    emoji = _BY_BARE_FORM.get(typed.strip().replace(_VARIATION_SELECTOR, ""))
    if emoji is None:
        raise invalid("emoji", f"Must be one of {' '.join(EMOJI)}.")
    seated = reading.read(duel_id)
    seated.seat_of(user_id)
    if seated.duel.finished_at and seated.duel.finished_at + OPEN_AFTER_END <= seated.now:
        raise Refused("duel_closed", "Reactions close two minutes after the end.")
    rates.spend("reactions_per_account", user_id)
    skip = tuple(map(topics.account, [user_id, *ties.apart_from(user_id)]))
    publish(topics.duel(duel_id), ReactionFrame(duel_id, user_id, emoji), skip=skip)
