"""Results on the boards, and moderators who act through the admin's own pages."""

from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import User
from duel2048.games.models import Game
from duel2048.moderation.models import Act
from tests.support.players import Api
from tests.support.scenes import invite_duel, nearly_won, set_board, start


def finish_solo(player, score, size=4, moves=1, **fields):
    game = player.post("/games", {"size": size})
    Game.objects.filter(id=game["id"]).update(score=score, moves=moves, **fields)
    return player.post(f"/games/{game['id']}/end")


def win_solo(player, score=20_000, moves=1000, size=4, **fields):
    """A game paused at its win, with that score and that many moves."""
    game = player.post("/games", {"size": size})
    set_board(game, nearly_won(game["rules"]), score=score - game["rules"]["goal"], moves=moves - 1, **fields)
    return player.send(game, "left")["game"]


def meet(clock, first, second):
    """A quick duel, however far apart the ratings are."""
    assert first.put("/queue")["status"] == "waiting"
    clock.advance(5)
    return second.put("/queue")["duel"]


def finish_duel(clock, first, second, scores=(200, 100), moves=100, invited=False):
    """A duel that runs out of time."""
    duel = invite_duel(first, second) if invited else meet(clock, first, second)
    for game, score in zip(start(clock, duel, first, second), scores, strict=True):
        Game.objects.filter(id=game["id"]).update(score=score, moves=moves)
    clock.advance(180)
    return first.get(f"/duels/{duel['id']}")


def board(name="score", query=""):
    """The first page of a public board, as (username, value)."""
    rows = Api().get(f"/leaderboards/{name}?{query}")["results"]
    return [(row["user"]["username"], row["value"]) for row in rows]


def walk(path):
    """Every page of a board, one at a time."""
    while path:
        page = Api().get(path)
        yield page["results"]
        path = page["next"]


def rating_of(player):
    return User.objects.get(id=player.id).rating


class Moderator(Client):
    def __init__(self, username="mo", **fields):
        super().__init__()
        self.user = User.objects.create(username=username, is_staff=True, **fields)
        self.user.groups.add(Group.objects.get(name="Moderator"))
        self.force_login(self.user)

    def attempt(self, name, *targets, reason="Cheating.", **fields):
        form = {"targets": " ".join(map(str, targets)), "reason": reason} | fields
        return self.post(f"/admin/act/{name}/", form)

    def do(self, name, *targets, **fields):
        """Gives the last line that it adds to the log."""
        lines = Act.objects.count()
        response = self.attempt(name, *targets, **fields)
        assert Act.objects.count() == lines + len(targets), response.text
        return Act.objects.latest("id")

    def refused(self, name, *targets, **fields):
        """Gives the page that says why."""
        lines = Act.objects.count()
        response = self.attempt(name, *targets, **fields)
        assert (response.status_code, Act.objects.count()) == (200, lines)
        return response.text

    def read(self, page):
        response = self.get(f"/admin/moderation/{page}", follow=True)
        assert response.status_code == 200
        return response.text
