"""After any mix of results and moderation, every board equals one worked out from the stored games.

The games are really played, through the API, but to 16 so that they are won in a few moves. What the
boards should be is worked out here from games, duels and accounts, and from nothing in `leaderboard`.
"""

import random
from collections import defaultdict
from datetime import timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

import pytest

from accounts.models import User
from duel2048.duels.models import Duel, Seat
from duel2048.engine import game as engine
from duel2048.engine.rules import Rules
from duel2048.games import log, store
from duel2048.games.models import Game
from duel2048.moderation.acts.players import end_timed_bans
from duel2048.moderation.models import Act
from duel2048.play import solo
from leaderboard import ranks
from leaderboard.ladders import Board, Ladder, Period
from leaderboard.models import Entry
from tests.support.boards import Moderator, meet, walk
from tests.support.players import Player
from tests.support.scenes import invite_duel, start

SLIDES = ["left", "down", "right", "up"]
ZONE = ZoneInfo("Australia/Adelaide")


def marks_of(row):
    """(board, value, time) for whatever a solo game has earned, by playing it again."""
    game, moments = engine.new_game(bytes(row.seed), rules=Rules(row.size, row.goal)), []
    for action, ms in log.read(row):
        won, (game, _) = game.won, engine.play(game, action)
        if game.won and not won:
            moments.append((game, row.created_at + timedelta(milliseconds=ms)))
            if not game.undos:
                yield "fewest-moves", game.moves, moments[0][1]
    for state, at in moments + [(game, row.finished_at)] * bool(row.finished_at):
        for name in ["score"] if state.undos else ["score", "score-no-undo"]:
            yield name, state.score, at


class World:
    def __init__(self, dice, clock):
        self.dice, self.clock = dice, clock
        self.players = [
            Player.create(f"p{n}", id=UUID(int=n + 1), bot=n == 0, guest=n == 1, rated_duels=4 * (n > 1))
            for n in range(6)
        ]
        self.moderator = Moderator()
        self.hidden, self.refunded, self.refunds = set(), set(), {}

    def able(self):
        users = User.objects.in_bulk()
        return [(player, users[player.user.id]) for player in self.players if users[player.user.id].is_active]

    def pick(self, rows):
        rows = list(rows)
        return self.dice.choice(rows) if rows else None

    def solo(self):
        if not (chosen := self.pick(self.able())):
            return
        player = chosen[0]
        unfinished = sorted(player.get("/games?finished=false")["results"], key=lambda game: game["created_at"])
        game = self.pick(unfinished) or player.post("/games")
        for _ in range(2):
            actions = ["continue"] * (game["status"] == "paused") + self.dice.choices(SLIDES, k=14)
            actions += ["undo"] * (self.dice.random() < 0.3)
            if game["status"] != "finished":
                game = player.send(game, *actions, seq=game["seq"] + 1)["game"]
        if self.dice.random() < 0.6:
            self.clock.advance(1)
            player.post(f"/games/{game['id']}/end")

    def duel(self):
        able = self.able()
        pairs = [(a, b) for a, first in able for b, second in able if a is not b and first.bot == second.bot]
        if not (pair := self.pick(pairs)):
            return
        duel = meet(self.clock, *pair) if self.dice.random() < 0.85 else invite_duel(*pair)
        for player, game in zip(pair, start(self.clock, duel, *pair), strict=True):
            player.request(
                "POST", f"/games/{game['id']}/inputs", {"seq": 1, "actions": self.dice.choices(SLIDES, k=12)}
            )
        if self.dice.random() < 0.3:
            self.act("ban", pair[0].id, until=self.clock.now().date() + timedelta(1))
        elif self.dice.random() < 0.5:
            pair[0].post(f"/duels/{duel['id']}/resign")
        self.clock.advance(180)
        pair[1].get(f"/duels/{duel['id']}")

    def act(self, name, target, **fields):
        lines = Act.objects.count()
        owed = self.losses_to(target) if name == "refund" else None
        self.moderator.force_login(self.moderator.user)  # weeks pass
        assert self.moderator.attempt(name, target, **fields).status_code in (200, 302)
        if Act.objects.count() == lines:
            return
        act = Act.objects.latest("id")
        if act.kind in ("hide", "restore"):
            (self.hidden.add if act.kind == "hide" else self.hidden.remove)(act.target)
        if act.kind in ("refund", "reclaim"):
            self.refunds[act.id] = owed or self.refunds[act.reverses_id]
            change = self.refunded.update if act.kind == "refund" else self.refunded.difference_update
            change(self.refunds[act.id])

    def losses_to(self, player_id):
        seats = Seat.objects.filter(duel__seats__user=player_id, duel__voided=False, rating_change__lt=0)
        return {seat.id for seat in seats.exclude(user=player_id)} - self.refunded

    def moderate_game(self):
        shown = Entry.objects.exclude(game_id=None).order_by("ladder", "key").values_list("game_id", flat=True)
        if game := self.pick(shown):
            self.act("hide", game)

    def moderate_duel(self):
        if duel := self.pick(Duel.objects.order_by("created_at")):
            self.act("reinstate" if duel.voided else "void", duel.id)

    def moderate_player(self):
        name = self.dice.choice(["ban", "unban", "unban", "mark_bot", "mark_human", "refund", "refund"])
        self.act(name, self.dice.choice(self.players).id)

    def reverse(self):
        if act := self.pick(Act.objects.filter(reversed_by=None).order_by("id")):
            self.act("reverse", act.id)

    def pass_time(self):
        self.clock.advance(self.dice.choice([3, 10, 30]) * 3600)
        end_timed_bans()
        ranks.prune()

    def expected(self):
        """Rows of (player, value, game), for each board, period, first day and kind of player that has any."""
        users, marks = User.objects.in_bulk(), []
        for row in Game.objects.filter(duel_id=None).exclude(id__in=self.hidden):
            marks += [(*mark, row.player_id, row.id) for mark in marks_of(row)]
        rated = {}
        for seat in Seat.objects.filter(duel__status="finished").select_related("duel", "game").order_by("id"):
            duel = seat.duel
            if duel.kind == "quick" and not duel.voided and seat.game_id not in self.hidden:
                marks.append(("duel-score", seat.game.score, duel.finished_at, seat.user_id, seat.game_id))
            if duel.rated:
                points = 0 if duel.voided or seat.id in self.refunded else seat.rating_change
                rated[seat.user_id] = (rated.get(seat.user_id, (1500,))[0] + points, duel.finished_at)
        assert all(users[player].rating == rating for player, (rating, _) in rated.items())
        marks += [("rating", *rated[player], player, None) for player in rated if not users[player].provisional]
        boards = defaultdict(dict)
        marks.sort(key=lambda m: (m[1] if m[0] == "fewest-moves" else -m[1], m[2], m[3]))
        for name, value, at, player, game in marks:
            day = at.astimezone(ZONE).date()
            dated = {"day": day, "week": day - timedelta(day.weekday()), "month": day.replace(day=1)}
            for period, first in ({"all": None} | (dated if name != "rating" else {})).items():
                if value and users[player].is_active:
                    boards[name, period, first, users[player].bot].setdefault(player, (player, value, game))
        return {names: list(rows.values()) for names, rows in boards.items()}

    def check_stored(self):
        stored = defaultdict(list)
        for entry in Entry.objects.order_by("key"):
            stored[entry.ladder].append((entry.player_id, entry.value, entry.game_id))
        assert stored == {
            Ladder(Board(name), Period(period), first, bots).number: rows
            for (name, period, first, bots), rows in self.expected().items()
        }

    def check_public(self):
        for (name, period, first, bots), rows in self.expected().items():
            query = f"period={period}&players={'bots' if bots else 'humans'}&limit=2"
            pages = walk(f"/leaderboards/{name}?{query}" + (f"&date={first}" if first else ""))
            assert [(r["rank"], r["user"]["id"], r["value"], r["game"]) for page in pages for r in page] == [
                (rank, str(player), value, game and str(game)) for rank, (player, value, game) in enumerate(rows, 1)
            ]


@pytest.mark.parametrize("seed", range(3))
def test_every_board_equals_one_worked_out_from_the_games(db, clock, monkeypatch, settings, seed):
    dice = random.Random(seed)
    settings.RATE_LIMITS, settings.DAY_ZONE = False, ZONE
    monkeypatch.setattr(solo, "usual_rules", lambda size: Rules(size, goal=16))
    monkeypatch.setattr(ranks, "BLOCK_SIZE", 1)
    monkeypatch.setattr(store, "new_seed", lambda: dice.randbytes(32))
    world = World(dice, clock)
    events = {
        world.solo: 6,
        world.duel: 4,
        world.moderate_game: 2,
        world.moderate_duel: 1,
        world.moderate_player: 3,
        world.reverse: 3,
        world.pass_time: 2,
        ranks.fold: 1,
    }
    for step in range(1, 81):
        clock.advance(1)
        dice.choices(list(events), list(events.values()))[0]()
        world.check_stored()
        if step % 40 == 0:
            world.check_public()
    assert Act.objects.exclude(reverses=None).exists()
    assert {entry.ladder % 10_000 // 10 for entry in Entry.objects.all()} == set(range(5))
