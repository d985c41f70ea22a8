"""What the descriptions say beyond single routes and fields, in CommonMark."""

import re
from typing import Any

from duel2048.api.resource import Access

DEFAULT_ORIGIN = "http://127.0.0.1:8000"

REST = """\
2048, alone or in a race: two players get the same tiles and three minutes. The server plays every move itself,
so a client sends only actions, never a board or a score.

A first duel takes four routes:

1. `POST /api/v1/auth/guest` gives a token.
2. `PUT /api/v1/queue`, repeated every 2 seconds, finds an opponent.
3. `POST /api/v1/duels/{id}/ready` starts the countdown, once both have sent it.
4. `POST /api/v1/games/{id}/inputs` plays your moves, from the duel's `starts_at`.

The socket at `/ws/v1` takes the same moves, and pushes the opponent's score and the result.

These hold for every route:

- Bodies are JSON in UTF-8. CORS is open, cookies are not used, and a trailing slash makes no difference.
- Ignore fields that you do not know. Where a schema lists its values under `x-extensible-enum`, more may come.
- Ids are opaque strings. Times are RFC 3339 in UTC, with milliseconds.
- A list is a page of `results`. Follow its `next` URL until that is null.
- Every error is `application/problem+json` with a stable `code`, even `not_found` for an unknown route and
  `method_not_allowed` for an unknown method.
"""

SOCKET = """\
One socket, at `/ws/v1`, carries an account's moves and all the news of its duels, with no subscribing. Finding
a duel, getting ready, resigning and rematches are REST routes.

- Every frame is a JSON object in a text frame, with a `type`. Ignore types and fields that you do not know.
- Authenticate with an `Authorization: Bearer <token>` header, or with an `auth` frame. Never put a token in the URL.
  Either way, the server's first frame is `hello`.
- Frames are handled in the order sent. Each gets one reply, which echoes its `ref`. Events can come in between.
- Events carry whole values, never differences. Keep the highest `version` of a duel, and the highest `seq` of a
  player or a game.
- After a reconnect, take the state from `hello`, send again the inputs that were not answered, and subscribe again.
"""

CLOSING = "Closing a socket forfeits nothing and stops no clock. Reconnect after any close code but 4401."

TOKEN = "From `POST /api/v1/auth/guest`, from registering or logging in, or a named one from `POST /api/v1/me/tokens`."

ACCESS: dict[Access, str] = {
    "anyone": "Needs no token, and ignores one.",
    "public": "Needs no token, but refuses a bad one.",
    "player": "Needs a token.",
    "owner": "Needs a token from signing in: a named token is `forbidden`.",
}


def info(title: str, description: str) -> dict[str, Any]:
    """The version is the API's own, as in its paths. A release that only adds to it leaves that alone."""
    return {"title": title, "version": "1", "description": unwrap(description), "license": {"name": "MIT"}}


def unwrap(text: str) -> str:
    """Join the lines of each paragraph or list item, since some viewers show every line break."""
    return re.sub(r"(?<!\n)\n(?!\n|- |\d\. ) *", " ", text.strip())
