"""A little of everything that a server stores, and a way to read all of it back through the API."""

import asyncio
from contextlib import AsyncExitStack

import httpx
from authlib.oauth2.rfc7636 import create_s256_code_challenge

from duel2048.client import Client, strategies

PASSWORD = "tiles slide and merge"
BOARDS = ("score", "score-no-undo", "fewest-moves", "duel-score", "rating")
# These depend on when and where the server is asked.
PASSING = {"server_time", "url", "short_url", "exported_at", "rematch_until", "last_used_at"}

MODERATE = """
from accounts.models import User
from duel2048.moderation.acts import log, players, results
by = log.Warrant(User.objects.create_superuser("root"), "To have a log")
results.set_hidden(by, "{game}", hidden=True)
players.set_moderator(by, User.objects.get(username="bob").id, moderator=True)
"""


async def write_history(deployment):
    """Returns each player's token by name."""
    async with AsyncExitStack() as stack:
        ada, bob, guest, gone = [await stack.enter_async_context(Client(deployment.url)) for _ in range(4)]
        await ada.register("ada", PASSWORD, email="ada@example.org")
        await bob.register("bob", PASSWORD)
        await asyncio.gather(guest.guest(), gone.guest())
        await ada.create_token("Ada's app ♞")

        # Long enough to fill chunks of the input log, and left unfinished.
        game = await ada.create_game()
        game = await ada.play(game, *[game.board.legal[0], "undo"] * 300)
        await slide(ada, game, 5)
        for player in (ada, guest, bob):
            ended = await player.end_game((await slide(player, await player.create_game(), 12)).id)

        await ada.enter_queue()
        rated = await play_duel(ada, bob, await bob.quick_match())
        invited = await play_duel(bob, gone, await gone.accept_invite((await bob.create_invite()).code))
        await gone.delete_account()
        arena = (await ada.create_arena("Club ♞", 30)).id
        duel, _ = await asyncio.gather(guest.arena_match(arena, nickname="Dee"), ada.arena_match(arena))
        await play_duel(guest, ada, duel)
        await ada.end_arena(arena)
        winner = next(player for player in rated.players if player.user.id == rated.winner)
        await bob.report(rated.winner, "Too good to be true 🤔", game_id=winner.game)
        await asyncio.to_thread(deployment.manage, "shell", "--command", MODERATE.format(game=ended.id))
        assert (rated.rated, invited.rated) == (True, False)
        return {"ada": ada.token, "bob": bob.token, "guest": guest.token}


async def write_more_history(url, tokens):
    """The rarer rows, and things left open. Adds the token of an app to `tokens`."""
    async with AsyncExitStack() as stack:
        ada, bob, guest = [await stack.enter_async_context(Client(url, tokens[n])) for n in ("ada", "bob", "guest")]
        cyd, adopted = [await stack.enter_async_context(Client(url)) for _ in range(2)]
        await cyd.register("cyd", PASSWORD)
        await adopted.guest()
        await adopted.end_game((await slide(adopted, await adopted.create_game(size=5), 12)).id)
        await cyd.adopt(adopted.token)
        await bob.end_game((await slide(bob, await bob.daily_game(), 12)).id)

        mini, _ = await asyncio.gather(bob.quick_match(mode="mini"), cyd.quick_match(mode="mini"))
        await play_duel(bob, cyd, mini)
        classic = await play_duel(cyd, bob, await cyd.accept_invite((await bob.create_invite(to="cyd")).code))
        for start in (lambda: ada.play_house("casual"), lambda: ada.race_ghost(classic.players[0].game)):
            async with ada.join((await start()).id) as live:
                await live.ready()
                await live.move(strategies.casual(live.game.board))
                await live.resign()

        await ada.follow("bob")
        await ada.block("cyd")
        await ada.change_preferences(challenges="following")
        await guest.create_invite(mode="big")
        arena = (await bob.create_arena("Still running", 60)).id
        duel, _ = await asyncio.gather(bob.arena_match(arena), cyd.arena_match(arena))
        await play_duel(cyd, bob, duel)
        await guest.enter_arena(arena, nickname="Dee")
        await bob.remove_from_arena(arena, (await guest.me()).username)
        await cyd.enter_arena(arena)

    tokens |= {"cyd": cyd.token, "app": let_an_app_in(url, tokens["bob"])}


def let_an_app_in(url, token):
    app, verifier = {"client_id": "Duel Stats", "redirect_uri": "https://stats.example/back"}, "v" * 43
    challenge = {"code_challenge": create_s256_code_challenge(verifier), "code_challenge_method": "S256"}
    with httpx.Client(base_url=f"{url}/api/v1/oauth") as http:
        asking = app | challenge | {"response_type": "code"}
        granted = http.post("/grants", json=asking, headers={"Authorization": f"Bearer {token}"}).json()
        code = httpx.URL(granted["redirect"]).params["code"]
        form = app | {"grant_type": "authorization_code", "code": code, "code_verifier": verifier}
        return http.post("/token", data=form).json()["access_token"]


async def slide(client, game, count):
    for _ in range(count):
        game = await client.play(game, strategies.casual(game.board))
    return game


async def play_duel(winner, loser, duel):
    async with winner.join(duel.id) as first, loser.join(duel.id) as second:
        await asyncio.gather(first.ready(), second.ready())
        for _ in range(10):
            await asyncio.gather(*(live.move(strategies.casual(live.game.board)) for live in (first, second)))
        return await second.resign()


def read_history(url, tokens, only=None):
    """Every reply that shows stored data, by reader and path. `only` names the ones to read."""
    replies = {}
    with httpx.Client(base_url=f"{url}/api/v1", timeout=30) as http:

        def read(name, path):
            reply = http.get(path, headers={"Authorization": f"Bearer {tokens[name]}"})
            assert reply.status_code == 200, (path, reply.text)
            replies[f"{name} {path}"] = lasting(reply.json())
            return reply.json()

        if only is None:
            read_everything(read, tokens)
        for key in only or ():
            read(*key.split())
    return replies


def read_everything(read, tokens):
    for name in tokens:
        read(name, "/me")
        if name == "app":
            continue
        for path in ("/me/tokens", "/me/export", "/me/blocks", "/me/preferences", "/me/followers"):
            read(name, path)
        own = read(name, "/games")["results"]
        games = [game["id"] for game in own if game["finished_at"] and not game["daily"]]
        games += [player["game"] for duel in read(name, "/duels")["results"] for player in duel["players"]]
        for game in games:
            read(name, f"/games/{game}/replay")
    for board in BOARDS:
        read("ada", f"/leaderboards/{board}")
    for path in ("/leaderboards/score?size=5", "/leaderboards/duel-score?mode=mini", "/results"):
        read("ada", path)
    for arena in read("ada", "/arenas?mine=true")["results"]:
        for part in ("standings", "duels"):
            read("ada", f"/arenas/{arena['id']}/{part}")


def lasting(value):
    if isinstance(value, dict):
        return {key: lasting(item) for key, item in value.items() if key not in PASSING}
    return [lasting(item) for item in value] if isinstance(value, list) else value


async def carry_on(url):
    """The data can be used, as well as read: an old password, an old game's undo, and a new duel."""
    async with Client(url) as ada, Client(url) as newcomer:
        await ada.login("ada", PASSWORD)
        (game,) = [game async for game in ada.games(finished=False)]
        undone = await ada.play(game, *["undo"] * game.undos_left)
        assert (game.undos_left, undone.score) == (5, 0)
        await ada.end_game(game.id)
        await newcomer.guest()
        duel = await newcomer.accept_invite((await ada.create_invite()).code)
        assert (await newcomer.resign(duel.id)).status == "aborted"
