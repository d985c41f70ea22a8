"""Programs on a released version's client, against today's server."""

import httpx


def test_a_duel(released, each_stack):
    assert released.run("duel.py", each_stack.url) == {
        "host_won": True,
        "reason": "resigned",
        "moves": [5, 5],
        "reaction": "👍",
        "replayed": True,
        "rematch_follows": True,
    }


def test_a_solo_game_whose_replay_it_verifies(released, each_stack):
    seen = released.run("solo.py", each_stack.url)
    game, token = seen.pop("game"), seen.pop("token")
    assert seen == {"refusal": "nothing_to_undo", "undone": True, "ended": ["finished", 11]}
    replay = httpx.get(f"{each_stack.url}/api/v1/games/{game}/replay", headers={"Authorization": f"Bearer {token}"})
    assert released.command("verify", "-", stdin=replay.raise_for_status().text)


def test_the_lists(released, each_stack):
    seen = released.run("lists.py", each_stack.url)
    assert seen == {"games": 2, "invites": 1, "duels": 1, "tokens": 2, "on_the_board": True, "stats": 2}
