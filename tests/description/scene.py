"""A guest on a real server, with one of everything that a path can name. Each is made when first asked for."""

import os
import secrets
from functools import cache, cached_property

import httpx

from tools.stack import wait_for

PASSWORD = "slide and merge"

_http = httpx.Client(trust_env=False, verify=False, timeout=30)


class Scene:
    def __init__(self, url):
        self.url, self.token = url, None
        session = self.post("/auth/guest")
        self.token, self.id = session["token"], session["user"]["id"]
        self.username = session["user"]["username"]

    def call(self, method, path, body=None, token=None):
        headers = {"Authorization": f"Bearer {token or self.token}"} if self.token else {}
        return _http.request(method, f"{self.url}/api/v1{path}", json=body, headers=headers).raise_for_status().json()

    def post(self, path, body=None):
        return self.call("POST", path, body)

    @cached_property
    def registered_name(self):
        return self.post("/auth/register", {"username": f"p{secrets.token_hex(6)}", "password": PASSWORD})["user"][
            "username"
        ]

    @cached_property
    def rival(self):
        return Scene(self.url)

    @cached_property
    def game(self):
        return self.post("/games")["id"]

    @cached_property
    def ended_game(self):
        return self.post(f"/games/{self.game}/end")["id"]

    @cached_property
    def named_token(self):
        return self.post("/me/tokens", {"name": "a bot"})["id"]

    @cached_property
    def invite(self):
        return self.rival.post("/invites", {"to": self.username})["code"]

    @cached_property
    def arena(self):
        """Its host is its one player."""
        arena = self.registered_name and self.post("/arenas", {"name": "Friday club", "minutes": 30})["id"]
        self.call("PUT", "/queue", {"arena": arena})
        return arena

    @cached_property
    def arena_code(self):
        return self.call("GET", f"/arenas/{self.arena}")["code"]

    @cached_property
    def arena_duel(self):
        """It is finished."""
        players, ticket = (self, self.rival), {"arena": self.arena}
        duel = wait_for(lambda: [player.call("PUT", "/queue", ticket) for player in players][-1].get("duel"))
        for player in players:
            player.post(f"/duels/{duel['id']}/ready")
        return self.rival.post(f"/duels/{duel['id']}/resign")["id"]

    @cached_property
    def waiting_duel(self):
        return self.post(f"/invites/{self.invite}/accept")["id"]

    @cached_property
    def finished_duel(self):
        for player in (self, self.rival):
            player.post(f"/duels/{self.waiting_duel}/ready")
        return self.rival.post(f"/duels/{self.waiting_duel}/resign")["id"]

    @cached_property
    def recording(self):
        """A game that can be raced as a ghost."""
        return self.call("GET", f"/duels/{self.finished_duel}")["players"][0]["game"]

    @cached_property
    def analysed_game(self):
        game = self.ended_game
        wait_for(lambda: "model" in self.call("GET", f"/games/{game}/analysis"))
        return game

    @property
    def moderators_token(self):
        return os.environ["MODERATORS_TOKEN"]

    @property
    def act(self):
        """A new one, which can be reversed."""
        ban = {"act": "ban", "target": Scene(self.url).id, "reason": "Cheating."}
        return self.call("POST", "/moderation/acts", ban, self.moderators_token)["id"]

    @property
    def notice(self):
        """A new one, which can be appealed."""
        warning = {"act": "warn", "target": self.id, "reason": "Rude."}
        self.call("POST", "/moderation/acts", warning, self.moderators_token)
        return self.call("GET", "/me/notices")["results"][0]["id"]

    @property
    def app_token(self):
        return _http.post(f"{self.url}/api/v1/oauth/token", data=self.code_form).json()["access_token"]

    @property
    def rivals_name(self):
        return self.rival.username

    @cached_property
    def examples(self):
        """The description's own, of a grant and of its trade."""
        paths = self.call("GET", "/openapi.json")["paths"]
        return [
            next(iter(paths[f"/api/v1/oauth/{name}"]["post"]["requestBody"]["content"].values()))["example"]
            for name in ("grants", "token")
        ]

    @property
    def code_form(self):
        """With a new code."""
        grant, form = self.examples
        return form | {"code": httpx.URL(self.post("/oauth/grants", grant)["redirect"]).params["code"]}


@cache
def listed_rivals(url):
    """Two players who have finished a listed duel, and the cursor of `GET /results` from before it."""
    host = Scene(url)
    players, cursor = (host, host.rival), host.call("GET", "/results")["cursor"]
    arena = host.registered_name and host.post("/arenas", {"name": "Open", "minutes": 30, "listed": True})["id"]
    duel = wait_for(lambda: [player.call("PUT", "/queue", {"arena": arena}) for player in players][-1].get("duel"))
    for player in players:
        player.post(f"/duels/{duel['id']}/ready")
    host.post(f"/duels/{duel['id']}/resign")
    return host.registered_name, host.rivals_name, cursor
