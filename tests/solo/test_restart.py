import httpx
import pytest


@pytest.mark.parametrize("stack", ["make_embedded", "make_cluster"])
def test_undo_survives_a_killed_server(request, stack):
    options = {"servers": 1, "workers": 0} if stack == "make_cluster" else {}
    deployment = request.getfixturevalue(stack)(**options)
    with httpx.Client(base_url=f"{deployment.url}/api/v1", timeout=30, trust_env=False) as api:
        api.headers["Authorization"] = f"Bearer {api.post('/auth/guest').json()['token']}"
        seen = [api.post("/games").json()]
        game = seen[0]

        def send(*actions):
            body = {"seq": game["seq"] + 1, "actions": actions}
            return api.post(f"/games/{game['id']}/inputs", json=body).raise_for_status().json()["game"]

        # Half the moves are in a sealed chunk, and half in the tail. They are too few to get stuck.
        for move in range(12):
            if move == 6:
                game = send(*[game["legal"][0], "undo"] * 64)
            game = send(game["legal"][0])
            seen.append(game)

        deployment.servers[0].kill()
        deployment.servers[0].start()

        assert api.get(f"/games/{game['id']}").json() == seen.pop()
        for before in reversed(seen):
            game = send("undo")
            assert (game["board"], game["score"]) == (before["board"], before["score"])
