"""Loaded by schemathesis: gives its requests a token and real ids, so that they reach past 401 and 404."""

from collections import Counter

import schemathesis

from tests.description.scene import PASSWORD, Scene, listed_rivals

SPENDS_ITS_TOKEN = {"log_out", "delete_account", "change_password"}
NEW_ARENA = {"name": "Club", "format": "arena", "minutes": 30, "rounds": None, "starts_at": None, "rules": None}
# The scene's attribute that a path names: the first whose key is in the path.
IN_PATH = {
    "/replay": "ended_game",
    "/analysis": "analysed_game",
    "/moderation/acts/": "act",
    "/notices/": "notice",
    "/rematch": "finished_duel",
    "/arenas/codes/": "arena_code",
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
    "create_arena": lambda scene: scene.registered_name and NEW_ARENA,
    "change_arena": lambda scene: {
        "name": "Club",
        "starts_at": scene.call("GET", f"/arenas/{scene.arena}")["starts_at"],
    },
    "give_back_token": lambda scene: {"token": scene.app_token},
    "preview_adoption": lambda scene: scene.registered_name and {"guest_token": Scene(scene.url).token},
    "adopt_guest": lambda scene: scene.registered_name and {"guest_token": Scene(scene.url).token},
    "create_act": lambda scene: {"act": "warn", "target": scene.id, "until": None, "name": None, "arena": None},
    "create_report": lambda scene: {"user": scene.rival.id, "game": scene.rival.game},
}
# The other uses of a route. Each is a sound body, in which the fields that are `...` stay as they were generated.
OTHER_BODIES = {
    "start_game": [lambda scene: {"daily": True}, lambda scene: {"daily": True, "size": ..., "replace": ...}],
    "join_queue": [lambda scene: {"arena": scene.rival.arena, "nickname": ...}],
    "create_invite": [lambda scene: {"rules": ...}],
    "create_duel": [
        lambda scene: {"ghost": scene.recording},
        lambda scene: {"house": "casual", "rules": ...},
        lambda scene: {"ghost": scene.recording, "size": ...},
    ],
    "create_arena": [
        lambda scene: scene.registered_name and {"name": ..., "minutes": 30, "rules": ...},
        lambda scene: scene.registered_name and {"name": ..., "format": "swiss", "rounds": ...},
    ],
    "create_grant": [
        lambda scene, field=field: scene.examples[0] | {field: ...}
        for field in ("client_id", "redirect_uri", "scope", "state", "code_challenge")
    ],
    "exchange_code": [
        lambda scene, field=field: scene.code_form | {field: ...}
        for field in ("code_verifier", "redirect_uri", "client_id")
    ],
}
IN_QUERY = {
    "list_results": lambda scene: {"after": listed_rivals(scene.url)[2]},
    "list_user_duels": lambda scene: {"against": listed_rivals(scene.url)[1]},
    "list_standings": lambda scene: {"around": scene.registered_name},
    "get_leaderboard": lambda scene: {"around": scene.rivals_name},
}
# In a new one the arena is open again, no limit is reached, and what was deleted is back.
CALLS_PER_SCENE = 48

calls = Counter()
scenes = {}


def name_of(case):
    return case.operation.definition.raw["operationId"]


@schemathesis.hook
def before_call(context, case, kwargs):
    """One path in four, and at least one body and query in three, stay just as they were generated."""
    name = name_of(case)
    if name not in scenes or calls[name] % CALLS_PER_SCENE == 0:
        scenes[name] = Scene(case.operation.schema.get_base_url().rstrip("/"))
    scene, turn = scenes[name], calls[name]
    calls[name] += 1
    case.headers["Authorization"] = f"Bearer {scene.moderators_token if '/moderation/' in case.path else scene.token}"
    attribute = next((attribute for part, attribute in IN_PATH.items() if part in case.path), None)
    if attribute and turn % 4 != 3:
        case.path_parameters = dict.fromkeys(case.path_parameters, getattr(scene, attribute))
        if name == "remove_arena_player":
            case.path_parameters["username"] = scene.registered_name
        if name == "void_arena_duel":
            case.path_parameters["duel"] = scene.arena_duel
        if name == "list_user_duels":
            case.path_parameters["username"] = listed_rivals(scene.url)[0]
    if name in IN_QUERY and turn % 3 == 0:
        case.query = (case.query or {}) | IN_QUERY[name](scene)
    if name in OTHER_BODIES and isinstance(case.body, dict) and turn % 3 == 1:
        body = OTHER_BODIES[name][turn // 3 % len(OTHER_BODIES[name])](scene)
        kept = {field: value for field, value in case.body.items() if body.get(field) is ...}
        case.body = {field: value for field, value in body.items() if value is not ...} | kept
    if name in IN_BODY and isinstance(case.body, dict) and turn % 3 == 0:
        case.body = case.body | IN_BODY[name](scene)


@schemathesis.hook
def after_call(context, case, response):
    if name_of(case) in SPENDS_ITS_TOKEN and response.status_code == 204:
        del scenes[name_of(case)]
    if name_of(case) == "create_duel" and response.status_code == 201:
        scenes["create_duel"].post(f"/duels/{response.json()['id']}/resign")
