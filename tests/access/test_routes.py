"""Every route, called by everyone. A new route needs a row here."""

import json
import re
from collections import defaultdict
from datetime import timedelta
from functools import cached_property

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver

from accounts.models import User
from duel2048.common.clock import now
from duel2048.games.models import Game
from duel2048.moderation.acts.players import warn
from duel2048.ops import health
from tests.support.accounts import PASSWORD, new_guest, register
from tests.support.bans import warrant
from tests.support.oauth import ASKING
from tests.support.players import Api, Player
from tests.support.scenes import invite_duel, start

NO, WHO, BAN = "forbidden", "unauthenticated", "banned"
NEW_PASSWORD = "corner strategy"
MOVE = {"seq": 3, "actions": ["up"]}

# The banned account is the owner's, so nothing but the ban keeps it out. `named` is the owner's named token.
CALLERS =                                    ("owner", "named", "opponent", "stranger", "banned", "nobody")  # fmt: skip
TABLE = {
    "GET /config":                           (200, 200, 200, 200, BAN, 200),
    "POST /auth/guest":                      (201, 201, 201, 201, 201, 201),
    "POST /auth/register":                   (201, 201, 201, 201, BAN, 201),
    "POST /auth/oidc/register":              (*["invalid"] * 4, BAN, "invalid"),
    "POST /auth/login":                      (200, 200, 200, 200, BAN, 200),
    "POST /auth/logout":                     (204, 204, 204, 204, 204, WHO),
    "POST /auth/password-reset":             (204, 204, 204, 204, 204, 204),
    "POST /auth/password-reset/check":       ("invalid",) * 6,
    "POST /auth/password-reset/confirm":     ("invalid",) * 6,
    "POST /oauth/grants":                    (200, NO,  200, 200, BAN, WHO),
    "POST /oauth/token":                     ("invalid",) * 6,
    "POST /oauth/revoke":                    ("invalid",) * 6,
    "GET /me":                               (200, 200, 200, 200, BAN, WHO),
    "PATCH /me":                             (200, NO,  200, 200, BAN, WHO),
    "DELETE /me":                            (204, NO,  204, 204, 204, WHO),
    "POST /me/adopt":                        (200, NO,  200, 200, BAN, WHO),
    "POST /me/adopt/preview":                (200, NO,  200, 200, BAN, WHO),
    "GET /me/export":                        (200, NO,  200, 200, 200, WHO),
    "POST /me/password":                     (204, NO,  204, 204, BAN, WHO),
    "GET /me/tokens":                        (200, NO,  200, 200, BAN, WHO),
    "POST /me/tokens":                       (201, NO,  201, 201, BAN, WHO),
    "DELETE /me/tokens/{token}":             (204, NO,  "not_found", "not_found", BAN, WHO),
    "GET /users/{username}":                 (200, 200, 200, 200, BAN, 200),
    "GET /users/{username}/duels":           (200, 200, 200, 200, BAN, 200),
    "GET /users/{username}/ratings":         (200, 200, 200, 200, BAN, 200),
    "GET /users/{username}/accuracy":        (200, 200, 200, 200, BAN, 200),
    "GET /results?after=0":                  (200, 200, 200, 200, BAN, 200),
    "GET /me/following":                     (200, NO,  200, 200, BAN, WHO),
    "PUT /me/following/{someone}":           (204, NO,  204, 204, BAN, WHO),
    "DELETE /me/following/{someone}":        (204, NO,  204, 204, BAN, WHO),
    "GET /me/followers":                     (200, NO,  200, 200, BAN, WHO),
    "GET /me/blocks":                        (200, NO,  200, 200, BAN, WHO),
    "PUT /me/blocks/{someone}":              (204, NO,  204, 204, BAN, WHO),
    "DELETE /me/blocks/{someone}":           (204, NO,  204, 204, BAN, WHO),
    "GET /me/people/{someone}":              (200, NO,  200, 200, BAN, WHO),
    "GET /me/preferences":                   (200, NO,  200, 200, BAN, WHO),
    "PATCH /me/preferences":                 (200, NO,  200, 200, BAN, WHO),
    "GET /games":                            (200, 200, 200, 200, BAN, WHO),
    "POST /games":                           (201, 201, NO,  NO,  BAN, WHO),
    "GET /games/{solo}":                     (200, 200, NO,  NO,  BAN, NO),
    "GET /games/{game}":                     (200, 200, NO,  NO,  BAN, NO),
    "GET /games/{ended_solo}":               (200, 200, 200, 200, BAN, 200),
    "POST /games/{solo}/inputs":             (200, 200, NO,  NO,  BAN, WHO),
    "POST /games/{game}/inputs":             (200, 200, NO,  NO,  BAN, WHO),
    "POST /games/{solo}/end":                (200, 200, NO,  NO,  BAN, WHO),
    "POST /games/{game}/end":                (*["not_allowed_in_duel"] * 2, NO, NO, BAN, WHO),
    "GET /games/{solo}/replay":              (*["not_finished"] * 4, BAN, "not_finished"),
    "GET /games/{game}/replay":              (*["not_finished"] * 4, BAN, "not_finished"),
    "GET /games/{game}/analysis":            (*["not_finished"] * 4, BAN, "not_finished"),
    "GET /games/{game}/analysis/moves":      (*["not_finished"] * 4, BAN, "not_finished"),
    "GET /games/{ended_solo}/replay":        (200, 200, 200, 200, BAN, 200),
    "GET /games/{ended_solo}/analysis":      (202, 202, 202, 202, BAN, 202),
    "GET /queue":                            (200, 200, 200, 200, BAN, 200),
    "PUT /queue":                            (200, 200, 200, 200, BAN, WHO),
    "DELETE /queue":                         (200, 200, 200, 204, BAN, WHO),
    "GET /invites":                          (200, 200, 200, 200, BAN, WHO),
    "POST /invites":                         (201, 201, 201, 201, BAN, WHO),
    "GET /invites/{invite}":                 (200, 200, 200, 200, BAN, 200),
    "DELETE /invites/{invite}":              (204, 204, 204, NO,  BAN, WHO),
    "POST /invites/{invite}/accept":         ("own_invite", "own_invite", 200, NO, BAN, WHO),
    "GET /duels":                            (200, 200, 200, 200, BAN, WHO),
    "POST /duels":                           (*["player_busy"] * 3, 201, BAN, WHO),
    "GET /duels?live=true":                  (200, 200, 200, 200, BAN, 200),
    "GET /duels/{duel}":                     (200, 200, 200, 200, BAN, 200),
    "POST /duels/{duel}/ready":              (200, 200, 200, NO,  BAN, WHO),
    "DELETE /duels/{duel}/ready":            (200, 200, 200, NO,  BAN, WHO),
    "POST /duels/{duel}/resign":             (200, 200, 200, NO,  BAN, WHO),
    "POST /duels/{duel}/reactions":          (204, 204, 204, NO,  BAN, WHO),
    "POST /duels/{ended_duel}/rematch":      (200, 200, 200, NO,  BAN, WHO),
    "DELETE /duels/{ended_duel}/rematch":    (200, 200, 200, NO,  BAN, WHO),
    "GET /arenas":                           (200, 200, 200, 200, BAN, 200),
    "GET /arenas?mine=true":                 (200, 200, 200, 200, BAN, WHO),
    "POST /arenas":                          (201, NO,  201, 201, BAN, WHO),
    "GET /arenas/{arena}":                   (200, 200, 200, 200, BAN, 200),
    "DELETE /arenas/{arena}":                (200, NO,  NO,  NO,  BAN, WHO),
    "GET /arenas/{arena}/standings":         (200, 200, 200, 200, BAN, 200),
    "GET /arenas/{arena}/standings.csv":     (200, 200, 200, 200, BAN, 200),
    "GET /arenas/{arena}/duels":             (200, 200, 200, 200, BAN, 200),
    "PATCH /arenas/{arena}":                 (200, NO,  NO,  NO,  BAN, WHO),
    "POST /arenas/{arena}/start":            (200, NO,  NO,  NO,  BAN, WHO),
    "GET /arenas/codes/{arena_code}":        (200, 200, 200, 200, BAN, 200),
    "GET /arenas/{arena}/rounds":            (200, 200, 200, 200, BAN, 200),
    "GET /arenas/{arena}/duels.csv":         (200, 200, 200, 200, BAN, 200),
    "GET /arenas/{arena}/replays.json":      (200, 200, 200, 200, BAN, 200),
    "POST /arenas/{arena}/duels/{duel}/void": ("not_found", NO, NO, NO, BAN, WHO),
    "DELETE /arenas/{arena}/players/cyd":    (204, NO,  NO,  NO,  BAN, WHO),
    "GET /leaderboards/{board}":             (200, 200, 200, 200, BAN, 200),
    "POST /reports":                         (201, 201, 201, 201, BAN, WHO),
    "GET /me/notices":                       (200, 200, 200, 200, 200, WHO),
    "POST /me/notices/{notice}/appeal":      (201, 201, "not_found", "not_found", 201, WHO),
    "GET /moderation/cases":                 (NO,  NO,  NO,  NO,  BAN, WHO),
    "GET /moderation/acts":                  (NO,  NO,  NO,  NO,  BAN, WHO),
    "POST /moderation/acts":                 (NO,  NO,  NO,  NO,  BAN, WHO),
    "POST /moderation/acts/1/reverse":       (NO,  NO,  NO,  NO,  BAN, WHO),
    "GET /openapi.json":                     (200,) * 6,
    "GET /asyncapi.json":                    (200,) * 6,
    "GET /docs":                             (200,) * 6,
    "GET /docs/socket":                      (200,) * 6,
    "GET /docs/console":                     (200,) * 6,
    "GET //.well-known/oauth-authorization-server": (200,) * 6,
    "GET //healthz":                         (200,) * 6,
    "GET //readyz":                          (200,) * 6,
    "GET //metrics":                         (WHO,) * 6,
}  # fmt: skip
BODIES = {
    "POST /auth/register": lambda _: {"username": "dee", "password": PASSWORD},
    "POST /auth/login": lambda _: {"username": "ada", "password": PASSWORD},
    "POST /auth/password-reset": lambda _: {"email": "unknown@example.org"},
    "POST /auth/password-reset/check": lambda scene: {"code": scene.owner.token},
    "POST /auth/password-reset/confirm": lambda scene: {"code": scene.owner.token, "new_password": NEW_PASSWORD},
    "POST /oauth/grants": lambda _: ASKING,
    "PATCH /me": lambda _: {"email": "new@example.org", "password": PASSWORD},
    "DELETE /me": lambda _: {"password": PASSWORD},
    "POST /me/adopt": lambda _: {"guest_token": new_guest().token},
    "POST /me/adopt/preview": lambda _: {"guest_token": new_guest().token},
    "POST /me/password": lambda _: {"old_password": PASSWORD, "new_password": NEW_PASSWORD},
    "POST /me/tokens": lambda _: {"name": "another"},
    "POST /games": lambda scene: {"replace": scene.solo},
    "POST /games/{solo}/inputs": lambda _: MOVE | {"seq": 1},
    "POST /games/{game}/inputs": lambda _: MOVE,
    "POST /duels": lambda _: {"house": "casual"},
    "POST /duels/{duel}/reactions": lambda _: {"emoji": "👍"},
    "POST /arenas": lambda _: {"name": "Friday club", "minutes": 30},
    "POST /me/notices/{notice}/appeal": lambda _: {"text": "I did nothing."},
    "POST /reports": lambda scene: {"user": Player.create().id, "reason": "Their name."},
}
EMAIL = "ada@example.org"


class Scene:
    """What a row's path can name. Each is the owner's, and is made when first asked for."""

    username, board = "ada", "score"

    def __init__(self, clock):
        self.clock, self.games = clock, {}
        self.owner, self.opponent, self.stranger = register("ada", email=EMAIL), register("bob"), register("cyd")
        named = self.owner.post("/me/tokens", {"name": "a bot"})
        self.token, self.named, self.banned, self.nobody = named["id"], Api(named["token"]), self.owner, Api()

    def __getitem__(self, name):
        return getattr(self, name)

    def begin_duel(self):
        self.owner.put("/queue")
        duel = self.opponent.put("/queue")["duel"]
        hers, his = start(self.clock, duel, self.owner, self.opponent)
        self.duel, self.game = duel["id"], hers["id"]
        self.games["owner"] = self.owner.send(hers, "left", "up", seq=1)["game"]
        self.games["opponent"] = self.opponent.send(his, "right", "down", "right", "down", seq=1)["game"]

    @cached_property
    def someone(self):
        return Player.create().user.username

    @cached_property
    def notice(self):
        return warn(warrant(), self.owner.user.id).notices.get().id

    @cached_property
    def solo(self):
        return self.owner.post("/games")["id"]

    @cached_property
    def ended_solo(self):
        return self.owner.post(f"/games/{self.solo}/end")["id"]

    @cached_property
    def invite(self):
        return self.owner.post("/invites", {"to": "bob"})["code"]

    @cached_property
    def arena(self):
        arena = self.owner.post("/arenas", {"name": "Friday club", "minutes": 30, "listed": True})["id"]
        self.stranger.put("/queue", {"arena": arena})
        return arena

    @cached_property
    def arena_code(self):
        return self.owner.get(f"/arenas/{self.arena}")["code"]

    @cached_property
    def ended_duel(self):
        duel = invite_duel(self.owner, self.opponent)
        start(self.clock, duel, self.owner, self.opponent)
        return self.owner.post(f"/duels/{duel['id']}/resign")["id"]

    def secrets_from(self, caller):
        """As things stand now: a duel that has just ended has none."""
        secrets = [player.token for player in (self.owner, self.named, self.opponent, self.stranger)]
        secrets += [bytes(game.seed).hex() for game in Game.objects.filter(revealed=False)]
        secrets += [] if caller in ("owner", "banned") else [EMAIL]
        for player, game in self.games.items():
            own = player == {"named": "owner", "banned": "owner"}.get(caller, caller)
            if not own and Game.objects.filter(id=game["id"], revealed=False).exists():
                secrets.append(json.dumps(game["board"], separators=(",", ":")))
        return secrets


def full_path(path):
    return path[1:] if path.startswith("//") else f"/api/v1{path}"


@pytest.mark.parametrize("row", TABLE)
def test_each_caller_gets_their_due_and_no_secret(db, clock, settings, monkeypatch, row):
    # On SQLite, the probe's own thread could not write while this test's transaction is open.
    monkeypatch.setattr(health.PULSE, "answer", health.read_pulse)
    settings.METRICS_TOKEN = "for the host alone"
    scene, (method, path) = Scene(clock), row.split()
    if not re.search("rematch|accept", path):  # those need both players free
        scene.begin_duel()
    url = f"http://testserver{full_path(path.format_map(scene))}"
    body = BODIES[row](scene) if row in BODIES else None
    answers = []
    for caller in CALLERS:
        with transaction.atomic():
            if caller == "banned":
                User.objects.filter(id=scene.owner.id).update(banned_until=now() + timedelta(days=1))
            response = scene[caller].request(method, url, body)
            answers.append(response.status_code if response.status_code < 400 else response.json()["code"])
            shown = f"{response.headers}{response.content.decode()}"
            assert [secret for secret in scene.secrets_from(caller) if secret in shown] == [], caller
            transaction.set_rollback(True)
    assert dict(zip(CALLERS, answers, strict=True)) == dict(zip(CALLERS, TABLE[row], strict=True))


def views_in(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.callback
        elif pattern.namespace not in ("admin", "web"):  # pages, which take no token and have tests of their own
            yield from views_in(pattern.url_patterns)


def test_every_route_has_a_row():
    called = defaultdict(set)
    for method, path in map(str.split, TABLE):
        example = re.sub(r"{\w+}", "00000000-0000-0000-0000-000000000000", full_path(path)).partition("?")[0]
        called[get_resolver().resolve(example).func].add(method.lower())
    missing = []
    for view in views_in(get_resolver().url_patterns):
        if view.__name__ != "not_found":
            handlers = dir(view.view_class) if hasattr(view, "view_class") else ["get"]
            methods = {"get", "post", "put", "patch", "delete"}.intersection(handlers)
            missing += [(method, getattr(view, "view_class", view)) for method in methods - called[view]]
    assert missing == []
