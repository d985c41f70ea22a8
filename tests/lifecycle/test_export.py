import json

import pytest

from accounts.models import Token
from duel2048.common.limits import RATES
from duel2048.engine.replay import check
from duel2048.engine.replay_file import replay_from
from duel2048.games.models import Game
from tests.support.accounts import named_token, register
from tests.support.scenes import invite_duel, start
from tests.support.winning import won_game

pytestmark = pytest.mark.django_db


def test_an_export_holds_all_of_the_account(clock, bob):
    ada = register("ada", email="ada@example.org")
    named_token(ada, "my bot")
    game = won_game(ada)
    ada.post(f"/games/{game['id']}/end")
    clock.advance(1)
    duel = invite_duel(ada, bob)
    start(clock, duel, ada, bob)
    ada.post("/reports", {"user": bob.id, "reason": "Too good."})
    clock.advance(180)

    export = ada.get("/me/export")

    profile = ada.get("/me")
    assert export["stats"] == profile.pop("stats")
    assert profile.items() <= export["user"].items()
    assert {token["name"] for token in export["tokens"]} == {"", "my bot"}
    assert [(entry["duel"], check(replay_from(entry))) for entry in export["games"]] == [
        (None, []),
        (duel["id"], []),
    ]
    assert export["duels"] == ada.get("/duels")["results"]
    assert [invite["duel"] for invite in export["invites"]] == [duel["id"]]
    assert {result["game"] for result in export["results"]} == {game["id"]}
    assert [report["reason"] for report in export["reports"]] == ["Too good."]


def test_an_export_holds_no_secret(clock):
    ada, bob = register("ada"), register("bob", email="bob@example.org")
    won_game(ada)
    _, his = start(clock, invite_duel(ada, bob), ada, bob)
    bob.post("/reports", {"user": ada.id, "reason": "Bob's complaint"})

    export = ada.get("/me/export")

    hidden = [*Game.objects.values_list("seed", flat=True), *Token.objects.values_list("digest", flat=True)]
    secrets = [
        ada.token,
        ada.user.password,
        "bob@example.org",
        "complaint",
        *(bytes(b).hex() for b in hidden),
    ]
    assert [secret for secret in secrets if secret in json.dumps(export)] == []
    assert his["id"] not in [game["id"] for game in export["games"]]


def test_exports_are_limited(ada):
    for _ in range(RATES.exports_per_account.count):
        ada.get("/me/export")
    ada.get("/me/export", expect="rate_limited")
