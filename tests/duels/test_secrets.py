import hashlib
import json
from uuid import UUID

import pytest

from duel2048.common.events import topics
from duel2048.games.models import Game


def test_only_its_owner_sees_a_board_before_the_end(path, games, ada, bob, nobody):
    game = f"/games/{games[0]['id']}"
    ada.send(games[0], "left", "down")
    assert nobody.get(path)["game"] is None
    assert bob.get(path)["game"]["id"] == games[1]["id"]
    for reader in (bob, nobody):
        reader.get(game, expect="forbidden")
    for reader in (ada, bob, nobody):
        reader.get(f"{game}/replay", expect="not_finished")
        assert reader.get(path)["seed"] is None


def test_the_seed_and_both_replays_are_public_after_it(clock, path, games, ada, nobody):
    clock.advance(1.5)
    played = ada.send(games[0], "left", "down")["game"]
    duel = ada.post(f"{path}/resign")
    assert hashlib.sha256(bytes.fromhex(duel["seed"])).hexdigest() == duel["commitment"] == games[0]["commitment"]
    replay = nobody.get(f"/games/{games[0]['id']}/replay")
    assert (replay["actions"], replay["times_ms"]) == (["left", "down"], [1500, 1500])
    assert (replay["seed"], replay["board"], replay["duel"]) == (duel["seed"], played["board"], duel["id"])
    assert nobody.get(f"/games/{games[1]['id']}/replay")["actions"] == []


@pytest.mark.django_db(transaction=True)
def test_events_hold_no_seed_and_only_their_readers_board(published, games, ada):
    ada.send(games[0], "left", "down")
    seed = bytes(Game.objects.get(id=games[0]["id"]).seed).hex()
    assert seed not in repr(published)
    sent = [(event.topic, event.frame, json.loads(event.frame)) for event in published]
    changes = [(topic, text, frame["duel"]) for topic, text, frame in sent if frame["type"] == "duel"]
    assert len(changes) == 3 * 3  # for each player, and for spectators
    for topic, text, duel in changes:
        if topic.startswith("account:"):
            assert text.count('"board"') == 1
            assert topics.account(UUID(duel["game"]["player"])) == topic
    assert not [text for topic, text, _ in sent if not topic.startswith("account:") and "board" in text]
    (progress,) = [frame for _, _, frame in sent if frame["type"] == "progress"]
    assert set(progress) == {
        "type", "duel", "player", "seq", "moves", "score", "best_tile", "stuck",
    }  # fmt: skip
