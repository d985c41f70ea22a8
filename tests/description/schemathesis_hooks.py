"""Loaded by schemathesis: gives its requests a token and real ids, so that they reach past 401 and 404."""

from collections import Counter

import schemathesis

from tests.description.scene import PASSWORD, Scene

SPENDS_ITS_TOKEN = {"log_out", "delete_account", "change_password"}
# The scene's attribute that a path names: the first whose key is in the path.
IN_PATH = {
    "/replay": "ended_game",
    "/rematch": "finished_duel",
    "/arenas/": "arena",
    "/games/": "game",
    "/duels/": "waiting_duel",
    "/invites/": "invite",
    "/tokens/": "named_token",
    "/users/": "username",
    "/me/following/": "rivals_name",
    "/me/blocks/": "rivals_name",
    "/me/people/": "rivals_name",
}
IN_BODY = {
    "log_in": lambda scene: {"username": scene.registered_name, "password": PASSWORD},
    "change_email": lambda scene: scene.registered_name and {"password": PASSWORD},
    "change_password": lambda scene: scene.registered_name and {"old_password": PASSWORD},
    "exchange_code": lambda scene: scene.code_form,
    "start_game": lambda scene: {"replace": scene.game},
    "send_inputs": lambda scene: {"seq": scene.call("GET", f"/games/{scene.game}")["seq"] + 1},
    "create_invite": lambda scene: {"to": scene.rival.username},
    "create_arena": lambda scene: scene.registered_name and {"name": "Friday club", "starts_at": None, "rules": None},
    "create_report": lambda scene: {"user": scene.rival.id, "game": scene.rival.game},
}

calls = Counter()
scenes = {}


def name_of(case):
    return case.operation.definition.raw["operationId"]


@schemathesis.hook
def before_call(context, case, kwargs):
    """One path in four, and two bodies in three, stay just as they were generated."""
    name = name_of(case)
    if name not in scenes:
        scenes[name] = Scene(case.operation.schema.get_base_url().rstrip("/"))
    scene, turn = scenes[name], calls[name]
    calls[name] += 1
    case.headers["Authorization"] = f"Bearer {scene.token}"
    attribute = next((attribute for part, attribute in IN_PATH.items() if part in case.path), None)
    if attribute and turn % 4 != 3:
        case.path_parameters = dict.fromkeys(case.path_parameters, getattr(scene, attribute))
        if name == "remove_arena_player":
            case.path_parameters["username"] = scene.registered_name
    if name in IN_BODY and isinstance(case.body, dict) and turn % 3 == 0:
        case.body = case.body | IN_BODY[name](scene)


@schemathesis.hook
def after_call(context, case, response):
    if name_of(case) in SPENDS_ITS_TOKEN and response.status_code == 204:
        del scenes[name_of(case)]
