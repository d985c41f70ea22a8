"""What the descriptions say beyond single routes and fields, in CommonMark."""

import re
from pathlib import Path
from typing import Any

from accounts.scopes import SCOPES, Access

DEFAULT_ORIGIN = "http://127.0.0.1:8000"


def read(name: str) -> str:
    return (Path(__file__).parent / "text" / name).read_text("utf-8")


REST, SOCKET = read("rest.md"), read("socket.md")

CLOSING = "Closing a socket forfeits nothing and stops no clock. Reconnect after any close code but 4401."

TOKEN = "From `POST /api/v1/auth/guest`, from registering or logging in, or a named one from `POST /api/v1/me/tokens`."

OAUTH = (
    "The same bearer token, given to an app by a player. PKCE with `S256` is required, and any name is a `client_id`."
)

ACCESS: dict[Access, str] = {
    "anyone": "Needs no token, and ignores one.",
    "public": "Needs no token, but refuses a bad one. A private server needs one, but for its config and signing up.",
    **{scope: f"Needs a token with the `{scope}` scope." for scope in SCOPES},
    "read": "Needs a token, of any scope but `watch`.",
    "watch": "Needs a token, of any scope.",
    "owner": "Needs a token from signing in: a named token, or an app's, is `forbidden`.",
}


def info(title: str, description: str) -> dict[str, Any]:
    """The version is the API's own, as in its paths. A release that only adds to it leaves that alone."""
    return {"title": title, "version": "1", "description": unwrap(description), "license": {"name": "MIT"}}


def unwrap(text: str) -> str:
    """Join the lines of each paragraph or list item, since some viewers show every line break."""
    return re.sub(r"(?<!\n)\n(?!\n|- |\d\. ) *", " ", text.strip())
