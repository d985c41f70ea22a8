"""A guest on a real server, with one of everything that a path can name. Each is made when first asked for."""

import secrets
from functools import cached_property

import httpx

PASSWORD = "slide and merge"

_http = httpx.Client(trust_env=False, verify=False, timeout=30)


class Scene:
    def __init__(self, url):
        self.url, self.token = url, None
        session = self.post("/auth/guest")
        self.token, self.id = session["token"], session["user"]["id"]
        self.username = session["user"]["username"]

    def call(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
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
    def waiting_duel(self):
        return self.post(f"/invites/{self.invite}/accept")["id"]

    @cached_property
    def finished_duel(self):
        for player in (self, self.rival):
            player.post(f"/duels/{self.waiting_duel}/ready")
        return self.rival.post(f"/duels/{self.waiting_duel}/resign")["id"]

    @property
    def rivals_name(self):
        return self.rival.username

    @property
    def code_form(self):
        """The description's own examples of a grant and its trade, with a new code."""
        paths = self.call("GET", "/openapi.json")["paths"]
        grant, form = (
            next(iter(paths[f"/api/v1/oauth/{name}"]["post"]["requestBody"]["content"].values()))["example"]
            for name in ("grants", "token")
        )
        return form | {"code": httpx.URL(self.post("/oauth/grants", grant)["redirect"]).params["code"]}
