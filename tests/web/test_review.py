"""After a game: why it went as it did, the review, trying one's mistakes, and a profile's plots."""

import re

from playwright.sync_api import expect

from duel2048.engine.board import DIRECTIONS, to_rows
from duel2048.engine.replay import playback
from duel2048.engine.replay_file import replay_from
from tests.web.visitor import KEYS, ON_ITS_SIDE, PHONE, SMALL_PHONES
from tools.stack import wait_for


def board_before(account, game, move):
    replay = replay_from(account.get(f"/games/{game['id']}/replay"))
    return next(to_rows(state.board) for state, _ in playback(replay) if state.seq == move["seq"] - 1)


def test_a_first_visitor_loses_to_the_house_sees_why_and_retries_a_blunder(visitor, embedded):
    ada = visitor(device=PHONE).open()
    ada.link("Play online").tap()
    ada.button("Mini 0 waiting").tap()
    ada.button("Master").tap()
    ada.waits_for_the_start()
    me = ada.account
    duel = me.latest_duel()
    me.play_until_stuck(duel["game"])
    wait_for(lambda: me.latest_duel()["status"] == "finished", "the house to win", timeout=90)
    ada.sees("You lose")
    ada.sees(re.compile(r"Decided by [a-z ]+: \d+ moves to \d+, accuracy \d+%"))
    assert ada.out_of_view(".veil :is(h2, p, .button)") == []
    worst = me.get(f"/games/{duel['game']['id']}/analysis")["worst"][0]

    ada.link("Review").tap()
    ada.sees(f"Sliding {worst['action']} was a {worst['judgement']}. {worst['best'].capitalize()} was better")
    board = board_before(me, duel["game"], worst)
    ada.sees_boards(board)
    expect(ada.page.locator(".slide-mark[data-role=best]")).to_have_attribute("data-way", worst["best"])
    expect(ada.page.locator(".plot-pin[data-side='0']").first).to_be_visible()
    assert ada.page_size()["width"] == PHONE["viewport"]["width"]
    assert ada.axe_findings() == []

    ada.link("Try your mistakes").tap()
    ada.sees("Which slide is best here?")
    ada.sees_boards(board)
    expect(ada.page.locator(".slide-mark")).to_have_count(0)
    expect(ada.page.locator("#announcer")).to_contain_text("Row 1:")
    ada.button(f"Slide {worst['action']}").tap()
    ada.sees("is what was played")
    for viewport in (*ON_ITS_SIDE, *SMALL_PHONES, PHONE["viewport"]):
        ada.page.set_viewport_size(viewport)
        assert ada.out_of_view(".trying :is(.board, .button)") == []
    assert ada.axe_findings() == []
    ada.page.keyboard.press(KEYS[worst["best"]])
    ada.sees("Right!")


def test_a_solo_game_has_a_review_and_the_profile_plots_accuracy(visitor):
    ada = visitor(device=PHONE).open()
    ada.waits_until_saved()
    me = ada.account
    [game] = me.get("/games")["results"]
    me.play_until_stuck(game)
    ada.sees(re.compile(r"Accuracy \d+%, with "))
    assert ada.out_of_view(".table :is(.board, .button, .why)") == []
    ada.link("Review").tap()
    ada.sees("Review of your game")
    place = ada.page.locator(".missteps .place")
    first = place.inner_text()
    ada.button("Next mistake" if first.startswith("1 of") else "Previous mistake").tap()
    expect(place).not_to_have_text(first)
    expect(ada.page.locator("#announcer")).to_contain_text("was better")

    second = me.post("/games")
    me.post(f"/games/{second['id']}/inputs", seq=1, actions=DIRECTIONS * 10)
    me.post(f"/games/{second['id']}/end")
    ada.go(f"/u/{me.name}")
    ada.sees(re.compile(r"From \d+% to \d+% over the last 2 games"))
    assert ada.axe_findings() == []
