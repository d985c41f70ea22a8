"""The names of audiences."""

from uuid import UUID

# The servers themselves. The event holds an account's topic, whose sockets must be checked now.
ACCESS = "access"
# Those who follow every listed duel.
FEED = "feed"
# Moderators who follow the queue.
CASES = "cases"


def account(user_id: UUID) -> str:
    """Every socket of the account."""
    return f"account:{user_id.hex}"


def duel(duel_id: UUID) -> str:
    """The duel's players and spectators."""
    return f"duel:{duel_id.hex}"


def feed_of(user_id: UUID) -> str:
    """Those who follow the player's listed duels."""
    return f"feed:{user_id.hex}"


def duel_in(topic: str) -> UUID | None:
    kind, _, key = topic.partition(":")
    return UUID(key) if kind == "duel" else None
