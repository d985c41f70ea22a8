"""The client and the bot on other boards."""

import asyncio

import pytest

from duel2048.client import Board, Bot, Rules, SoloStats, Stats, command, errors, strategies
from duel2048.engine.board import SIZES


@pytest.mark.parametrize("size", SIZES)
def test_a_board_knows_its_size(size):
    board = Board([[0] * size] * size).place(size - 1, 0, 2)
    assert (board.size, len(board), len(board.empty_cells)) == (size, size, size * size - 1)
    assert (size - 1, 0) not in board.empty_cells
    assert board.slide("right").board[-1][-1] == 2


def test_stats_can_still_be_made_in_order_and_hashed():
    assert len({Stats(*range(8)), Stats(*range(8)), Stats(*range(8), {3: SoloStats(*range(4))})}) == 2


async def test_the_routes_take_sizes_modes_and_rules(embedded, guest):
    ada, bob = await guest(embedded.url), await guest(embedded.url)
    game = await ada.create_game(size=6)
    while not game.score:
        game = await ada.play(game, strategies.casual(game.board))
    await ada.end_game(game.id)
    assert (await ada.replay(game.id)).rules == game.rules == Rules(6, 2048)
    assert [[each.id async for each in ada.games(size=size)] for size in (None, 6, "all")] == [[], [game.id], [game.id]]
    me = await ada.me()
    assert me.stats.sizes[6].best_score == game.score
    assert game.id in [row.game async for row in ada.leaderboard("score", size=6, around=me.username)]

    assert (await ada.enter_queue(mode="blitz")).mode == "blitz"
    assert (await bob.waiting())["blitz"] >= 1
    await ada.leave_queue()
    assert (await ada.create_invite(rules=(await ada.config()).modes["mini"])).mode == "mini"
    invite = await ada.create_invite(rules={"size": 7, "seconds": 30})
    with pytest.raises(errors.WrongSize) as refused:
        await bob.accept_invite(invite.code)
    duel = await bob.accept_invite(invite.code, size=refused.value.rules.size)
    assert (duel.rules, duel.mode, duel.game.board.size) == (Rules(7, 2048, 30), None, 7)
    assert [[each.id async for each in ada.duels(mode=mode)] for mode in (None, "all")] == [[], [duel.id]]


async def test_two_bots_meet_in_big_and_one_builds_2048(embedded, capsys):
    options = ["--url", embedded.url, "--mode", "big", "--duels", "1", "--strength", "casual"]
    assert await asyncio.gather(*(asyncio.to_thread(command.main, options) for _ in range(2))) == [0, 0]
    said = capsys.readouterr().out
    assert "5x5 to 2048 in 3:00" in said
    assert "by building 2048" in said


async def test_a_strategy_is_handed_no_size_that_was_not_asked_for(embedded, guest, capsys):
    ada, bob, sizes = await guest(embedded.url), await guest(embedded.url), set()

    def own(board):
        sizes.add(board.size)
        return board.legal[0]

    invite = await ada.create_invite(mode="mini")
    with pytest.raises(SystemExit, match="1"):
        await asyncio.to_thread(command.run_bot, own, ["--invite", invite.url])
    assert "3 is not among this bot's sizes" in capsys.readouterr().err
    duel = await bob.accept_invite(invite.code, size=3)
    with pytest.raises(errors.WrongSize):
        await Bot(bob, own).play(duel)
    with pytest.raises(errors.PlayerBusy):
        await Bot(bob, own).play_queue()
    assert not sizes
    ended, _ = await asyncio.gather(Bot(bob, own, sizes=[3]).play(duel), Bot(ada, strategies.beginner).play(duel))
    assert (ended.status, sizes) == ("finished", {3})


def test_an_unknown_mode_gets_the_list_of_modes(embedded, capsys):
    assert command.main(["--url", embedded.url, "--mode", "huge"]) == 1
    assert capsys.readouterr().err.endswith("This server has classic, blitz, mini, big.\n")
