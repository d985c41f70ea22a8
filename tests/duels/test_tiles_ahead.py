"""A person in a duel is told their next tiles, and nobody else is."""

import json

import pytest

from duel2048.engine.board import SIZES, from_rows, slide, to_rows
from duel2048.engine.replay_file import Unreadable, replay_from
from tests.support.scenes import invite_duel, start

PASSWORD = "slide and merge"


def foretold(board, direction, tile):
    """The board after a move, worked out as a client would."""
    cells = [value for row in to_rows(slide(from_rows(board), direction)[0]) for value in row]
    cells[next(cell for cell in tile["cells"] if not cells[cell])] = tile["value"]
    return [cells[at : at + len(board)] for at in range(0, len(cells), len(board))]


@pytest.mark.parametrize("size", SIZES)
def test_each_tile_comes_as_it_was_told(clock, ada, bob, size):
    game, other = start(clock, invite_duel(ada, bob, rules={"size": size}), ada, bob)
    assert game["ahead"] == other["ahead"]
    assert [sorted(tile["cells"]) for tile in game["ahead"]] == [list(range(size * size))] * 3
    for turn in range(8):
        direction = game["legal"][turn % len(game["legal"])]
        after = ada.send(game, direction)["game"]
        assert after["board"] == foretold(game["board"], direction, game["ahead"][0])
        assert after["ahead"][:2] == game["ahead"][1:]
        game = after


def test_a_slide_that_changes_nothing_shows_no_more(games, ada):
    played = ada.send(games[0], *["left"] * 16)
    moves = played["game"]["moves"]
    assert moves < 16
    while (again := ada.send(played["game"], "left"))["steps"][0]["moved"]:
        played = again
    assert again["game"]["ahead"] == played["game"]["ahead"]


@pytest.mark.parametrize("number", [0, 8])
def test_a_duel_keeps_its_number_and_its_replays_say_it(clock, settings, ada, bob, number):
    settings.TILES_AHEAD = number
    assert ada.get("/config")["tiles_ahead"] == number
    duel = invite_duel(ada, bob)
    settings.TILES_AHEAD = 3
    games = start(clock, duel, ada, bob)
    assert len(ada.send(games[0], "left")["game"]["ahead"]) == number
    assert len(bob.get(f"/games/{games[1]['id']}")["ahead"]) == number
    assert ada.post(f"/duels/{duel['id']}/resign")["game"]["ahead"] == []
    assert [ada.get(f"/games/{game['id']}/replay")["tiles_ahead"] for game in games] == [number] * 2


def test_none_are_told_outside_a_duel(ada):
    solo, daily = ada.post("/games"), ada.post("/games", {"daily": True})
    assert [solo["ahead"], daily["ahead"], ada.send(solo, "left", "down")["game"]["ahead"]] == [[], [], []]
    ada.post(f"/games/{solo['id']}/end")
    assert ada.get(f"/games/{solo['id']}/replay")["tiles_ahead"] == 0


@pytest.mark.django_db(transaction=True)
def test_none_reach_a_bot_or_a_spectator(clock, published, ada, new_player, nobody):
    bot = new_player("bot", bot=True)
    duel = invite_duel(ada, bot)
    hers, its = start(clock, duel, ada, bot)
    ada.send(hers, "left", "down")
    heard = [duel, its, bot.send(its, "left", "down"), bot.get("/me/export"), nobody.get(f"/duels/{duel['id']}")]
    assert "cells" not in json.dumps(heard)
    assert {event.topic for event in published if '"cells"' in event.frame} == {f"account:{ada.user.id.hex}"}


def test_a_guest_who_registers_as_a_bot_is_told_no_more(clock, new_player, bob):
    guest = new_player(guest=True)
    game, _ = start(clock, invite_duel(guest, bob), guest, bob)
    assert game["ahead"]
    guest.token = guest.post("/auth/register", {"username": "robot", "password": PASSWORD, "bot": True})["token"]
    assert guest.send(game, "left")["game"]["ahead"] == []


def test_the_offline_check_reads_the_number(path, games, ada):
    ada.post(f"{path}/resign")
    replay, (exported,) = ada.get(f"/games/{games[0]['id']}/replay"), ada.get("/me/export")["games"]
    assert [replay_from(each).tiles_ahead for each in (replay, exported, replay | {"tiles_ahead": None})] == [3, 3, 0]
    for wrong in {"tiles_ahead": 9}, {"tiles_ahead": "3"}, {"duel": None}:
        with pytest.raises(Unreadable, match="tiles_ahead"):
            replay_from(replay | wrong)
