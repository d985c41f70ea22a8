"""Players that a test moves through the REST API: opponents, and a visitor's other device."""

import itertools
import secrets
from uuid import UUID

import httpx

from duel2048.engine.board import DIRECTIONS, legal_slides
from duel2048.engine.game import new_game, play
from duel2048.engine.rules import Rules
from tests.support.deadlines import database_of
from tools.stack import wait_for

PASSWORD = "correct horse battery"

_http = httpx.Client(timeout=30, trust_env=False)


def new_name(stem):
    return f"{stem}_{secrets.token_hex(3)}"


class Account:
    def __init__(self, url, session):
        self.url, self.session = url, session
        self.name = session and session["user"]["username"]

    @classmethod
    def guest(cls, url):
        return cls(url, cls(url, None).post("/auth/guest"))

    @classmethod
    def registered(cls, url, name, **fields):
        return cls(url, cls(url, None).post("/auth/register", username=name, password=PASSWORD, **fields))

    def change(self, deployment, **columns):
        """As a moderator would, which would take a login to the admin."""
        with database_of(deployment.env) as run:
            for name, value in columns.items():
                run(f"UPDATE accounts_user SET {name} = ? WHERE id = ?", value, UUID(self.session["user"]["id"]).hex)

    def call(self, method, path, *, may_fail=False, **body):
        headers = {"Authorization": f"Bearer {self.session['token']}"} if self.session else {}
        reply = _http.request(method, f"{self.url}/api/v1{path}", headers=headers, json=body or None)
        assert reply.is_success or may_fail, reply.text
        return reply.json() if reply.content else None

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **body):
        return self.call("POST", path, **body)

    def latest_game(self):
        return self.get("/games")["results"][0]

    def latest_duel(self):
        return self.get("/duels?mode=all")["results"][0]

    def play(self, game, actions):
        actions = list(actions)
        for start in range(0, len(actions), 256):
            batch = actions[start : start + 256]
            game = self.post(f"/games/{game['id']}/inputs", seq=game["seq"] + 1, actions=batch)["game"]
        return game

    def play_until_stuck(self, game):
        while game["status"] == "active":
            game = self.play(game, DIRECTIONS * 64)
        return game

    def play_a_little(self, **fields):
        """A new game, with some points."""
        game = self.post("/games", **fields)
        while not game["score"]:
            game = self.play(game, DIRECTIONS)
        return game

    def waits_for_the_rematch(self, duel):
        return wait_for(lambda: self.get(f"/duels/{duel['id']}")["next"], "the rematch")

    def game_once_started(self, duel):
        def started():
            now = self.get(f"/duels/{duel['id']}")
            return now["starts_at"] and now["starts_at"] <= now["server_time"] and now["game"]

        return wait_for(started, "the duel's start")


def start_duel(host, guest):
    """Both players' games, once they can be played."""
    duel = guest.post(f"/invites/{host.post('/invites')['code']}/accept")
    for player in host, guest:
        player.post(f"/duels/{duel['id']}/ready")
    return duel, host.game_once_started(duel), guest.game_once_started(duel)


def no_hurry(deployment, duel):
    """Puts off the duel's next deadline. A busy machine can use up 20 seconds to get ready, or a minute to play."""
    key, later = UUID(duel["id"]).hex, "2100-01-01 00:00:00"
    deadline = "ready_by" if duel["status"] == "waiting" else "ends_at"
    with database_of(deployment.env) as run:
        run(f"UPDATE duels_duel SET {deadline} = ?, due_at = ?, version = version + 1 WHERE id = ?", later, later, key)
        run("UPDATE games_game SET ends_at = ? WHERE duel_id = ? AND ends_at IS NOT NULL", later, key)


def seed_of(deployment, game):
    with database_of(deployment.env) as run:
        return bytes(run("SELECT seed FROM games_game WHERE id = ?", UUID(game["id"]).hex).fetchone()[0])


def moves_that_work(deployment, game, count):
    """Slides that each change a new game's board, and the engine's game after each."""
    position, moves = new_game(seed_of(deployment, game), in_duel=True, rules=Rules(**game["rules"])), []
    for _ in range(count):
        options = ((direction, play(position, direction)[0]) for direction in legal_slides(position.board))
        moves.append(max(options, key=lambda option: option[1].board.count(0)))
        position = moves[-1][1]
    return moves


def way_to_win(deployment, game):
    """Slides that build the goal in a new game, found by a beam search on its seed."""
    seed = seed_of(deployment, game)
    for width in 16, 64, 256, 1024:
        beam = [(new_game(seed, in_duel=True, rules=Rules(**game["rules"])), ())]
        while beam:
            options = {}
            for (position, way), direction in itertools.product(beam, DIRECTIONS):
                after, step = play(position, direction)
                if after.won:
                    return [*way, direction]
                if step.moved and after.status == "active":
                    options[after.board] = after, (*way, direction)
            beam = sorted(options.values(), key=lambda option: -option[0].score)[:width]
    raise AssertionError(f"found no way to win on seed {seed.hex()}")
