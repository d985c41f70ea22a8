"""Every route with its `Operation`, in the order that the description shows them, and the replies of no app."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import UNSET, Struct, UnsetType

from accounts.oauth import routes as oauth
from accounts.scopes import SCOPES, Access
from duel2048.api.resource import Operation
from duel2048.common.about import about
from duel2048.common.errors import CODES, Code
from duel2048.ops.health import State
from duel2048.play.replies import RefusalShape
from duel2048.routes import ROUTES

BASE = "/api/v1"

TAGS = {
    "Signing in": "Ways to get a token. A guest needs nothing but one request.",
    "Apps": "OAuth 2 with PKCE: a token for an app that never sees a password, and need not register.",
    "Games": "One player's board. Solo games and a duel's games take moves alike.",
    "Analysis": "What was skill in a game, and what was luck. A game has an analysis once it has a replay.",
    "Finding a duel": "The quick-match queue, and invites to private duels.",
    "Duels": "Two games on the same tiles: getting ready, resigning, reactions and rematches.",
    "Feeds": "Listed duels, which anyone may follow: every result, and each player's history.",
    "Arenas": "A queue with a scoreboard and a closing time: a class, a club or a contest in one link.",
    "Accounts": "Profiles, your own account, and tokens for bots and apps.",
    "People": "Follows and friends, blocks, and who may challenge you.",
    "Leaderboards": "Rankings.",
    "Moderation": "Reports, notices and appeals for players; cases and acts for moderators.",
    "Server": "This server's settings, its health, and these descriptions.",
}

# What the server can answer before or around any handler.
ALWAYS: tuple[Code, ...] = ("invalid", "too_large", "rate_limited", "server_error", "unavailable")
_BY_ACCESS: dict[Access, tuple[Code, ...]] = {
    "anyone": (),
    "public": ("unauthenticated", "banned"),
    **dict.fromkeys(SCOPES, ("unauthenticated", "banned", "forbidden")),
    "watch": ("unauthenticated", "banned"),  # every token has it
    "owner": ("unauthenticated", "banned", "forbidden"),
}


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    tag: str
    operation: Operation
    text: str  # the summary, then after a blank line the rest

    @property
    def path_parameters(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)

    @property
    def codes(self) -> list[Code]:
        found = {*ALWAYS, *_BY_ACCESS[self.operation.access], *self.operation.refusals}
        if self.operation.even_if_banned:
            found.remove("banned")
        if self.operation.body:
            found.add("unsupported_media_type")
        return [code for code in CODES if code in found]


class ProblemShape(RefusalShape):
    """An error, in the shape of RFC 9457."""

    checks: Annotated[
        dict[str, State] | UnsetType,
        about(
            "Only from `/readyz`. The state of `database`, of the `sweep` that ends duels, "
            "and of `redis` where the server uses one. A background task that has just died is `down`, by its name."
        ),
    ] = UNSET
    error: Annotated[
        str | UnsetType, about("Only under `/oauth`: OAuth's own code for it, such as `invalid_grant`.")
    ] = UNSET
    error_description: Annotated[str | UnsetType, about("With `error`: the same as `detail`.")] = UNSET


class HealthShape(Struct):
    """A sign of life."""

    status: Annotated[Literal["ok"], about("Always `ok`.")]


class ReadinessShape(Struct):
    """How well the server can serve."""

    status: Annotated[
        Literal["ok", "degraded"], about("While `degraded`, duels go on, but news is slower or no new one is made.")
    ]
    checks: Annotated[
        dict[str, State],
        about(
            "The state of `database`, of the `sweep` that ends duels, and of `redis` where the server uses one. "
            "While the server is too busy to make new duels, `load` is there too, as `full`."
        ),
    ]


def routes() -> list[Route]:
    found = [*_resources(), _oauth_metadata(), *_plain_views()]
    return sorted(found, key=lambda route: list(TAGS).index(route.tag))


def _resources() -> Iterator[Route]:
    for pattern, tag in ROUTES:
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", f"{BASE}/{pattern.pattern}")
        view = pattern.callback.view_class
        for method in view.http_method_names:
            handler = getattr(view, method, None)
            if declared := getattr(handler, "operation", None):
                yield Route(method, path, getattr(view, "tag", tag), declared, inspect.getdoc(handler) or "")


def _oauth_metadata() -> Route:
    handler: Any = oauth.Metadata.get
    return Route("get", f"/{oauth.METADATA_PATH}", "Apps", handler.operation, inspect.getdoc(handler) or "")


def _plain_views() -> Iterator[Route]:
    def route(path: str, name: str, reply: Any, text: str) -> Route:
        return Route("get", path, "Server", Operation(name, "anyone", {200: reply}, None, None, ()), text)

    yield route("/healthz", "get_health", HealthShape, "Check that the process is alive.\n\nIt reads no storage.")
    yield route(
        "/readyz",
        "get_readiness",
        ReadinessShape,
        "Check that the server can serve.\n\nOnly the database is needed for that. "
        "Without it the reply is `unavailable`, with the same `checks`.",
    )
    yield route(f"{BASE}/openapi.json", "get_openapi", dict[str, Any], "Read the OpenAPI description of the routes.")
    yield route(f"{BASE}/asyncapi.json", "get_asyncapi", dict[str, Any], "Read the AsyncAPI description of the socket.")
