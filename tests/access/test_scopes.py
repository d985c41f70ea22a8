"""Every route and frame names the access that it needs, and gives way to no token that lacks it."""

import json
import re
from types import SimpleNamespace
from typing import get_args

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from drf_spectacular.generators import EndpointEnumerator

from accounts import tokens
from accounts.models import Token, User
from accounts.scopes import SCOPES, Access, access_of, require
from duel2048.common.errors import Refused
from duel2048.description.routes import BASE, routes
from duel2048.gateway.handlers import HANDLERS
from tests.support.accounts import named_token
from tests.support.contract import PAGES
from tests.support.players import Api
from tests.upgrade.keep import read_kept

NO_ID = "00000000-0000-0000-0000-000000000000"
GUARDED = [route for route in routes() if route.operation.access not in ("anyone", "public")]


def call(caller, route):
    """With no body and no real id, since access is checked before either."""
    no_id = "0" if "/acts/" in route.path else NO_ID
    reply = caller.request(route.method.upper(), "http://testserver" + re.sub(r"{\w+}", no_id, route.path))
    return reply.json() if reply.status_code >= 400 else {}


def test_every_route_and_frame_names_its_access():
    named = {f"the {kind} frame": handler.access for kind, handler in HANDLERS.items()}
    for path, _, method, view in EndpointEnumerator().get_api_endpoints():
        if not path.startswith(PAGES) and not path.endswith("api.json"):
            declared = getattr(getattr(view.view_class, method.lower()), "operation", None)
            named[f"{method} {path}"] = declared and declared.access
    assert {"the input frame", f"PUT {BASE}/queue"} <= set(named)
    assert [what for what, access in named.items() if access not in get_args(Access)] == []


def test_reading_changes_nothing_but_the_token_itself():
    reading = [route for route in GUARDED if route.operation.access in ("read", "watch")]
    changing = {route.operation.name for route in reading if route.method != "get"}
    assert changing == {"log_out"}


@pytest.mark.parametrize("scope", SCOPES)
def test_a_token_is_let_into_the_routes_of_its_scope_alone(ada, scope):
    User.objects.update(is_staff=True)
    for route in GUARDED:
        problem, needed = call(Api(tokens.issue(ada.user, "an app", [scope])[1]), route), route.operation.access
        if needed in ("watch", scope) or (needed == "read" and scope != "watch"):
            assert "scope" not in problem, route
            assert problem.get("code") != "unauthenticated", route
        else:
            assert (problem["code"], problem.get("scope", "owner")) == ("forbidden", needed), route


@pytest.mark.parametrize("kind", [kind for kind, handler in HANDLERS.items() if handler.access in SCOPES[1:]])
def test_a_frame_is_refused_to_a_token_with_every_other_scope(kind):
    needed = HANDLERS[kind].access
    token = Token(user=User(), name="an app", scopes=" ".join(set(SCOPES) - {needed}))
    with pytest.raises(Refused) as refused:
        HANDLERS[kind].run(SimpleNamespace(access=access_of(token)), None)
    assert (refused.value.code, refused.value.extras) == ("forbidden", {"scope": needed})


def test_a_token_from_signing_in_has_every_access_of_its_role():
    assert access_of(Token(user=User(is_staff=True))) == set(get_args(Access))
    assert access_of(Token(user=User())) == set(get_args(Access)) - {"moderate"}


def test_no_scope_reaches_the_account(ada):
    User.objects.update(is_staff=True)
    mighty = Api(ada.post("/me/tokens", {"name": "all", "scopes": SCOPES})["token"])
    assert "email" not in mighty.get("/me")
    with pytest.raises(Refused, match="cannot manage the account"):
        require(access_of(tokens.authenticate(mighty.token)), "owner")


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        (None, ["play"]),
        ([], ["read"]),
        (["read"], ["read"]),
        (["social", "play", "social"], ["play", "social"]),
        (["watch"], ["watch"]),
        (["watch", "play"], ["play"]),
    ],
)
def test_a_named_token_has_the_scopes_asked_for(ada, asked, given):
    ada.post("/me/tokens", {"name": "bot", "scopes": asked})
    assert [(row["scopes"], row["origin"]) for row in ada.get("/me/tokens")["results"]] == [(given, None)]


@pytest.mark.parametrize("scopes", [["owner"], ["play social"], "play", [1], [["play"]], {"play": 1}, ["read"] * 21])
def test_other_scopes_are_invalid(ada, scopes):
    assert list(ada.post("/me/tokens", {"name": "bot", "scopes": scopes}, expect="invalid")["errors"]) == ["scopes"]


def test_a_named_token_still_reaches_what_it_did_in_the_release(ada):
    """The released description says in words which routes refuse one."""
    released = json.loads(read_kept("0.1.0", "openapi.json"))["paths"]
    held = access_of(tokens.authenticate(named_token(ada).token))
    then = {
        (method, path): "a named token is `forbidden`" not in operation["description"]
        for path, methods in released.items()
        for method, operation in methods.items()
    }
    now = {(route.method, route.path): route.operation.access in held for route in routes()}
    assert {key: now[key] for key in then} == then


@pytest.mark.django_db(transaction=True)
def test_tokens_from_before_scopes_keep_exactly_their_powers(ada):
    before = [("accounts", "0003_house")]
    executor = MigrationExecutor(connection)
    old = executor.migrate(before).apps.get_model("accounts", "Token")
    try:
        old.objects.create(user_id=ada.id, digest=tokens.digest_of("named"), name="a bot")
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
    # As a released server does, beside this one, during an upgrade.
    old.objects.create(user_id=ada.id, digest=tokens.digest_of("later"), name="another bot")

    assert access_of(tokens.authenticate(ada.token)) == set(get_args(Access)) - {"moderate"}
    for secret in ("named", "later"):
        assert access_of(tokens.authenticate(secret)) == {"anyone", "public", "watch", "read", "play"}
        Api(secret).post("/games", expect=201)
        Api(secret).get("/me/export", expect="forbidden")
