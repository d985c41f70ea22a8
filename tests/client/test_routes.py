import re
import secrets
from datetime import UTC, datetime, timedelta
from typing import get_args

import httpx
import pytest

from duel2048.client import Client, errors
from duel2048.client.transport import Transport
from duel2048.common.errors import Code
from tests.client.support import invite_duel

PASSWORD = "correct horse battery"


def test_every_code_has_a_class_of_its_own():
    classes = {errors.Refusal.for_code(code) for code in get_args(Code)}
    assert len(classes - {errors.Refusal}) == len(get_args(Code))


async def listed(items):
    return [item async for item in items]


async def tour_account(ada, closing):
    name, guest_id = f"ada-{secrets.token_hex(4)}", (await ada.me()).id
    assert (await ada.register(name, PASSWORD)).id == guest_id
    assert (await ada.change_email(f"{name}@example.org", PASSWORD)).email == f"{name}@example.org"
    await ada.change_password(PASSWORD, PASSWORD * 2)
    await ada.logout()
    assert (await ada.login(name, PASSWORD * 2)).id == (await ada.user(name)).id == guest_id
    await ada.request_password_reset("nobody@example.org")
    with pytest.raises(errors.Invalid) as raised:
        await ada.confirm_password_reset("wrong", PASSWORD)
    assert "code" in raised.value.errors
    with pytest.raises(errors.Invalid):
        await ada.check_password_reset("wrong")
    token = await ada.create_token("app")
    assert [each.id for each in await listed(ada.tokens())] == [token.id]
    await ada.revoke_token(token.id)
    with pytest.raises(errors.Unauthenticated):
        await (await closing(Client(ada.url, token.token))).me()


async def tour_solo(ada):
    first = await ada.play(await ada.create_game(), *["left", "down", "right", "down"] * 4)
    assert await ada.game(first.id) == first
    second = await ada.create_game(replace=first.id)
    assert await listed(ada.games(finished=False)) == [second]
    assert (await ada.end_game(second.id)).result == "abandoned"
    assert [game.id for game in await listed(ada.games(page_size=1))] == [second.id, first.id]
    assert (await ada.replay(first.id)).board == first.board
    row = await anext(ada.leaderboard("score", period="day", around=(await ada.me()).username, page_size=1))
    assert (row.game, row.value) == (first.id, first.score)


async def tour_duel(ada, bob):
    assert (await ada.enter_queue()).status == "waiting"
    assert (await bob.waiting())["classic"] >= 1
    assert await ada.leave_queue() is None
    invite = await ada.create_invite(to=(await bob.me()).username)
    assert await listed(bob.invites()) == [invite]
    await bob.close_invite(invite.url)
    with pytest.raises(errors.InviteClosed, match="declined"):
        await ada.accepted(invite)
    duel = await invite_duel(ada, bob)
    assert any(player.ready for player in (await ada.ready(duel.id)).players)
    assert not any(player.ready for player in (await ada.withdraw_ready(duel.id)).players)
    await ada.ready(duel.id)
    await bob.ready(duel.id)
    await ada.react(duel.id, (await ada.config()).reactions[0])
    assert (await bob.resign(duel.id)).over
    await ada.offer_rematch(duel.id)
    assert (await bob.decline_rematch(duel.id)).rematch_declined_by == duel.game.player
    assert [each.id for each in await listed(ada.duels())] == [(await ada.duel(duel.id)).id]
    assert await listed(ada.user_duels((await ada.me()).username)) == []
    assert await ada.results_cursor()
    await ada.report(duel.game.player, "Gave up at once.", game_id=duel.game.id)
    assert (await ada.resign((await ada.race_ghost(duel.game.id)).id)).kind == "ghost"


async def tour_analysis(ada):
    game, name = await ada.create_game(), (await ada.me()).username
    await ada.send_inputs(game.id, 1, ["left", "down", "right", "up"] * 8)
    game = await ada.end_game(game.id)
    moves = await listed(ada.judged_moves(game.id, page_size=20))
    analysis = await ada.analysis(game.id)
    assert analysis.moves == len(moves) == game.moves
    assert (game.id, analysis.accuracy) in [(row.game, row.accuracy) for row in await listed(ada.accuracy(name))]
    assert await listed(ada.ratings(name)) == []


async def tour_arena(ada, bob):
    arena = await ada.create_arena("Friday club", 30, starts_at=datetime.now(UTC) + timedelta(hours=1), mode="mini")
    assert (arena.status, [each.id for each in await listed(ada.arenas(mine=True))]) == ("scheduled", [arena.id])
    assert (await bob.enter_arena(arena.url, nickname="Bob")).arena == arena.id
    assert await listed(ada.standings(arena.id)) == [(await bob.arena(arena.url)).me]
    assert ",Bob,0," in await ada.standings_csv(arena.id)
    assert await listed(ada.arena_duels(arena.id)) == []
    await ada.remove_from_arena(arena.id, (await bob.me()).username)
    assert (await ada.end_arena(arena.id)).over
    assert (await ada.podium(arena.url)).top == []


async def tour_moderation(ada):
    """As one who is no moderator. tests/moderation/test_live.py has one who is."""
    me = await ada.me()
    assert await listed(ada.notices()) == []
    with pytest.raises(errors.NotFound):
        await ada.appeal(me.id, "There is no such notice.")
    for call in (listed(ada.cases()), listed(ada.acts()), ada.act("warn", me.id, "Why."), ada.reverse_act(1, "Why.")):
        with pytest.raises(errors.Forbidden):
            await call


async def tour_tournament(ada, bob):
    cup = await ada.create_arena("Cup", format="knockout")
    for player in (ada, bob):
        await player.enter_arena(cup.short_url)
    assert (await ada.change_arena(cup.id, name="Final", entry="closed")).entry == "closed"
    assert (await ada.start_arena(cup.code)).me.next.step == "meet"
    duel = await ada.arena_match(cup.short_url)
    for player in (ada, bob):
        await player.ready(duel.id)
    await bob.resign(duel.id)
    assert [each.pairings[0].duel for each in await listed(bob.arena_rounds(cup.short_url))] == [duel.id]
    assert (await ada.void_arena_duel(cup.id, duel.id, reason="A test.")).voided
    assert duel.id in await ada.arena_duels_csv(cup.id)
    assert [replay.duel for replay in await ada.arena_replays(cup.url)] == [duel.id] * 2
    await ada.end_arena(cup.id)
    assert (await ada.podium(cup.short_url)).arena.id == cup.id


async def tour_people(ada, bob):
    her, him = (await ada.me()).username, (await bob.me()).username
    await ada.follow(him)
    assert [(row.user.username, row.mutual) for row in await listed(bob.followers())] == [(her, False)]
    assert (await ada.acquaintance(him)).record.wins == 1
    await ada.unfollow(him)
    assert await listed(ada.following()) == []
    await ada.block(him)
    assert [row.user.username for row in await listed(ada.blocks())] == [him]
    await ada.unblock(him)
    assert await ada.change_preferences(challenges="following") == await ada.preferences() != await bob.preferences()


async def test_the_client_works_on_every_route_that_the_server_describes(embedded, guest, closing, monkeypatch):
    called, call = set(), Transport.call

    def record(self, method, path, *args, **options):
        called.add(f"{method} /api/v1{path}")
        return call(self, method, path, *args, **options)

    monkeypatch.setattr(Transport, "call", record)
    ada, bob = await guest(embedded.url), await guest(embedded.url)
    await tour_account(ada, closing)
    await tour_solo(ada)
    await tour_duel(ada, bob)
    await tour_analysis(ada)
    await tour_arena(ada, bob)
    await tour_people(ada, bob)
    await tour_moderation(ada)
    await tour_tournament(ada, bob)
    theirs = await bob.play(await bob.create_game(), "left", "right")
    assert (await ada.preview_adoption(bob.token)).games == 1
    assert (await ada.adopt(bob.token)).id == (await ada.game(theirs.id)).player
    assert (await ada.export_account())["games"]
    await ada.delete_account(PASSWORD * 2)

    http = await closing(httpx.AsyncClient())
    paths = (await http.get(f"{embedded.url}/api/v1/openapi.json")).json()["paths"]
    routes = [
        f"{method.upper()} {re.sub('{.*?}', '[^/]+', path)}"
        for path, methods in paths.items()
        if path.startswith("/api/v1/") and not path.endswith(".json")
        if "/oauth/" not in path  # see test_sign_in.py
        if "/oidc/" not in path  # only the server's own page calls it
        for method in methods
    ]
    assert len(routes) > 30
    assert [route for route in routes if not any(re.fullmatch(route, made) for made in called)] == []


async def test_play_splits_a_long_run_into_batches(embedded, guest):
    ada = await guest(embedded.url)
    game = await ada.create_game()
    after = await ada.play(game, *[game.legal[0], "undo"] * 300)
    assert (after.seq, after.board) == (600, game.board)


async def test_play_raises_the_refusal_that_stopped_it_with_the_game_so_far(embedded, guest):
    ada = await guest(embedded.url)
    game = await ada.create_game()
    with pytest.raises(errors.NothingToUndo) as raised:
        await ada.play(game, game.legal[0], "undo", "undo", "left")
    assert raised.value.game.seq == 2


async def test_the_daily_game(embedded, guest):
    client = await guest(embedded.url)
    game = await client.play(await client.daily_game(), *["left", "down", "right"] * 5)
    with pytest.raises(errors.NotAllowedInDaily):
        await client.play(game, "undo")
    ended = await client.end_game(game.id)
    assert [listed async for listed in client.games(daily=True)] == [ended]
    assert game.id in [row.game async for row in client.leaderboard("daily", date=game.daily)]
    assert (await client.me()).stats.daily_streak == 1
