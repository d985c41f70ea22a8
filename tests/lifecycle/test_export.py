import json
import tracemalloc
from copy import copy
from unittest import mock
from uuid import uuid4

import pytest
from django.db import OperationalError

from accounts.models import Token
from duel2048.common import streaming
from duel2048.common.errors import Refused
from duel2048.common.limits import RATES
from duel2048.engine.replay import check
from duel2048.engine.replay_file import replay_from
from duel2048.games import log
from duel2048.games.models import Game
from tests.support.accounts import named_token, register
from tests.support.scenes import invite_duel, start
from tests.support.winning import send_all, start_on, winning_slides, won_game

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


def test_rows_made_at_one_moment_are_each_exported_once_across_pages(clock, ada, bob, monkeypatch):
    for _ in range(5):
        ada.post(f"/duels/{invite_duel(ada, bob)['id']}/resign")
    whole = ada.get("/me/export")
    monkeypatch.setattr(streaming, "ROWS_PER_READ", 2)
    monkeypatch.setattr(streaming, "PIECE_BYTES", 100)
    assert ada.get("/me/export") == whole
    assert [len(whole[name]) for name in ("games", "duels", "invites")] == [5] * 3


@pytest.mark.parametrize("inputs_per_read", [1, 500, 100_000])
def test_games_read_together_each_have_their_own_inputs_as_of_their_row(ada, monkeypatch, inputs_per_read):
    monkeypatch.setattr(log, "INPUTS_PER_READ", inputs_per_read)
    slides = winning_slides()
    games = [send_all(ada, start_on(ada), slides[:count]) for count in (300, 5, 128, 270)]
    rows = [Game.objects.get(id=game["id"]) for game in games]
    send_all(ada, games[0], slides[300:600])
    read = [(row, log.columns(inputs)[0]) for row, inputs in log.read_many(rows)]
    assert read == [(row, list(slides[: row.seq])) for row in rows]


def test_memory_does_not_grow_with_the_history(ada, monkeypatch):
    monkeypatch.setattr(streaming, "ROWS_PER_READ", 20)
    monkeypatch.setattr(log, "INPUTS_PER_READ", 2000)
    send_all(ada, start_on(ada), winning_slides()[:100])
    row = Game.objects.get()

    def bytes_sent_and_held(more_games):
        copies = [copy(row) for _ in range(more_games)]
        for each in copies:
            each.id, each.finished_at = uuid4(), row.created_at
        Game.objects.bulk_create(copies)
        tracemalloc.start()
        try:
            response = ada.client.get("/api/v1/me/export", headers={"Authorization": f"Bearer {ada.token}"})
            return sum(map(len, response)), tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    bytes_sent_and_held(200)  # fills Django's caches
    (sent, held), (more_sent, more_held) = bytes_sent_and_held(0), bytes_sent_and_held(1000)
    assert more_held - held < (more_sent - sent) / 4


def test_a_database_that_fails_midway_is_an_outage(ada, monkeypatch):
    ada.post("/games")
    monkeypatch.setattr(log, "columns", mock.Mock(side_effect=OperationalError))
    with pytest.raises(Refused, match="unavailable"):
        ada.get("/me/export")
