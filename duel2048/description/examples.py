"""The examples of `text/examples.yaml`, with those that the code can give."""

from typing import Any

import msgspec

from duel2048.common.errors import Code, Refused, invalid, unavailable
from duel2048.common.limits import LIMITS
from duel2048.common.limits.rates import rate_limited
from duel2048.description import prose
from duel2048.description.schemas import Json
from duel2048.engine.game import UNDO_LIMIT
from duel2048.engine.modes import modes
from duel2048.people.reactions import EMOJI
from duel2048.play.replies import WITH_GAME

WITH_WAIT: tuple[Code, ...] = ("not_started", "too_fast", "rate_limited", "unavailable")

_EXAMPLES = msgspec.yaml.decode(prose.read("examples.yaml"))
SCHEMAS: dict[str, Json] = _EXAMPLES["schemas"]
REPLIES: dict[str, Json] = _EXAMPLES["replies"]
REQUESTS: dict[str, Json] = _EXAMPLES["requests"]
GAME, DUEL = SCHEMAS["Game"], SCHEMAS["Duel"]

SCHEMAS["Config"]["modes"] = {name: rules._asdict() for name, rules in modes().items()}
SCHEMAS["Config"] |= {"undo_limit": UNDO_LIMIT, "reactions": EMOJI, "limits": msgspec.to_builtins(LIMITS)}


def reply(operation: str, schema: str) -> Json | None:
    if schema.endswith("Page"):
        return {"results": [SCHEMAS.get(schema.removesuffix("Page"))], "next": None}
    return REPLIES.get(operation) or SCHEMAS.get(schema)


def problem(code: Code) -> Json:
    if code == "invalid":
        return invalid("seq", "Must be a whole number from 1 to 2147483647.").problem()
    if code == "rate_limited":
        return rate_limited("requests_per_token", 40).problem()
    if code == "unavailable":
        return unavailable().problem()
    games = {"game_over": REPLIES["end_game"], "not_started": DUEL["game"], "not_allowed_in_duel": DUEL["game"]}
    games["not_allowed_in_daily"] = GAME | {"daily": GAME["created_at"][:10]}
    extras: dict[str, Any] = {"game": games.get(code, GAME)} if code in WITH_GAME else {}
    if code in WITH_WAIT:
        extras["retry_after_ms"] = 1000
    if code == "wrong_size":
        extras["rules"] = SCHEMAS["Config"]["modes"]["big"]
    if code == "banned":
        extras |= {"until": None, "message": "A program played your duels."}
    return Refused(code, **extras).problem()


# Each without its `type`.
FRAMES: dict[str, Json] = _EXAMPLES["frames"] | {"error": problem("seq_gap") | {"ref": 1}}
