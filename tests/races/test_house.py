"""Several processes at work on the house's duels at once."""

from datetime import timedelta

import pytest

from accounts.models import User
from duel2048.common.limits import Limits
from duel2048.duels.models import Seat
from duel2048.engine.replay import check
from duel2048.engine.replay_file import replay_from
from duel2048.games.models import Game
from duel2048.house import playing as house
from duel2048.house import room
from tests.support.threads import at_once

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def test_a_rush_makes_one_house_account_and_keeps_to_the_limit(monkeypatch, new_player):
    monkeypatch.setattr(room, "LIMITS", Limits(house_duels=3, house_duels_reserved=0))
    players = [new_player() for _ in range(6)]
    replies = at_once(*(lambda each=each: each.request("POST", "/duels", {"house": "casual"}) for each in players))
    assert sorted(reply.status_code for reply in replies) == [201] * 3 + [409] * 3
    assert (house.open_seats().count(), User.objects.exclude(house="").count()) == (3, 1)


def test_two_turns_and_a_resignation_store_each_move_once(new_player):
    for player in (new_player() for _ in range(4)):
        path = f"/duels/{player.post('/duels', {'house': 'casual', 'mode': 'big'})['id']}"
        player.post(f"{path}/ready")
        game = Seat.objects.get(automatic=True, closed_at=None).game
        # Far enough behind that catching up seals a chunk.
        Game.objects.filter(id=game.id).update(starts_at=game.starts_at - timedelta(seconds=90))
        turn = [lambda: house.play_on(house.open_seats())] * 2
        ended, *_ = at_once(lambda player=player, path=path: player.post(f"{path}/resign"), *turn)
        replay = player.get(f"/games/{game.id}/replay")
        assert len(replay["actions"]) == ended["players"][1]["seq"] > 128
        assert check(replay_from(replay)) == []
