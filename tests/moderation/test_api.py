from uuid import uuid4

import pytest

from accounts import tokens
from accounts.models import User
from duel2048.moderation.acts.players import end_timed_bans
from duel2048.moderation.models import Act
from tests.support.accounts import PASSWORD, register
from tests.support.arenas import create
from tests.support.boards import board, finish_duel, finish_solo, rating_of
from tests.support.oauth import ASKING
from tests.support.players import Api


@pytest.fixture
def mod(mo):
    return Api(tokens.issue(mo.user)[1])


def act(mod, name, target, expect=201, /, **more):
    return mod.post("/moderation/acts", {"act": name, "target": str(target), "reason": "For the log."} | more, expect)


def reverse(mod, done, expect=201):
    return mod.post(f"/moderation/acts/{done['id']}/reverse", {"reason": "A mistake."}, expect)


def notices(player):
    return player.get("/me/notices")["results"]


def queue(mod, query=""):
    return mod.get(f"/moderation/cases?{query}")["results"]


def test_the_scope_is_for_a_moderators_named_token_and_ends_with_the_role(root, mo, mod, ada):
    wanted = {"name": "chat", "scopes": ["moderate"]}
    ada.post("/me/tokens", wanted, "forbidden")
    mod.post("/oauth/grants", ASKING | {"scope": "moderate"}, "invalid")
    Api(mod.post("/me/tokens", {"name": "plain"})["token"]).get("/moderation/cases", "forbidden")
    chat = Api(mod.post("/me/tokens", wanted)["token"])
    assert (queue(chat), mod.get("/me")["moderator"]) == ([], True)
    dismissal = root.do("dismiss", mo.user.id)
    for caller in (mod, chat):
        assert caller.get("/moderation/cases", "forbidden")["scope"] == "moderate"
    reverse(Api(tokens.issue(root.user)[1]), {"id": dismissal.id}, "forbidden")
    root.do("appoint", mo.user.id)
    mod.get("/moderation/cases", 200), chat.get("/moderation/cases", "forbidden")


def test_the_queue_is_longest_waiting_first_and_pages(mod, ada, bob, cyd, clock):
    sent = []
    for player in (ada, bob, ada):
        clock.advance(1)
        sent.append(cyd.post("/reports", {"user": player.id, "reason": f"Rude {len(sent)}."})["id"])
    first = mod.get("/moderation/cases?limit=2")
    assert [case["id"] for case in first["results"] + mod.get(first["next"])["results"]] == sent
    act(mod, "close", sent[0])
    assert [case["id"] for case in queue(mod, "player=ADA")] == sent[2:]
    [closed] = queue(mod, "status=closed")
    assert (closed["kind"], closed["status"], closed["reason"]) == ("report", "closed", "Rude 0.")


def test_every_act_is_logged_told_and_reversed(mod, ada, bob, clock):
    game, duel, arena = finish_solo(ada, 100), finish_duel(clock, ada, bob), create(ada, listed=True)
    for name, target, more, opposite in [
        ("hide", game["id"], {}, "restore"),
        ("ban", ada.id, {"until": "2031-01-01T00:00Z"}, "unban"),
        ("warn", ada.id, {}, "withdraw"),
        ("rename", ada.id, {"name": "polite"}, "rename"),
        ("mark_bot", ada.id, {}, "mark_human"),
        ("void", duel["id"], {}, "reinstate"),
        ("rename_arena", arena["id"], {"name": "Club"}, "rename_arena"),
        ("unlist", arena["id"], {}, "relist"),
        ("cancel", arena["id"], {}, "uncancel"),
    ]:
        clock.advance(1)
        done = act(mod, name, target, message="For you.", **more)
        told = notices(ada)[0]
        assert (told["kind"], told["message"], told["appealable"]) == (name, "For you.", True)
        clock.advance(1)
        undone = reverse(mod, done)
        assert (undone["act"], undone["reverses"]) == (opposite, done["id"])
        last, before = mod.get("/moderation/acts?limit=2")["results"]
        assert (last, before["id"], before["reversed_by"]) == (undone, done["id"], undone["id"])
        assert (notices(ada)[0]["kind"], notices(ada)[1]["appealable"]) == (opposite, False)
        reverse(mod, done, "invalid")
    assert board() == [("ada", 100)]
    assert "For the log." not in str(notices(ada)) + str(ada.get("/me/export"))
    assert len(mod.get(mod.get("/moderation/acts?limit=10&player=ada")["next"])["results"]) == 8


def test_a_refund_tells_those_who_get_it(mod, ada, bob, clock):
    finish_duel(clock, ada, bob)
    lost = 1500 - rating_of(bob)
    act(mod, "refund", ada.id)
    assert (rating_of(bob), notices(ada)) == (1500, [])
    assert f"got back {lost} rating points" in notices(bob)[0]["message"]


@pytest.mark.parametrize(
    ("name", "more", "code"),
    [
        ("warn", {"reason": " "}, "invalid"),
        ("warn", {"until": "2031-01-01T00:00Z"}, "invalid"),
        ("warn", {"name": "other"}, "invalid"),
        ("ban", {"until": "2020-01-01T00:00Z"}, "invalid"),
        ("rename", {}, "invalid"),
        ("rename", {"name": "no spaces"}, "invalid"),
        ("rename", {"name": "BOB"}, "username_taken"),
        ("appoint", {}, "invalid"),
        ("unban", {}, "invalid"),
        ("release", {}, "invalid"),
        *((name, {}, "not_found") for name in ("hide", "void", "close", "cancel")),
        *((name, {"target": str(uuid4())}, "not_found") for name in ("ban", "refund", "release")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_act_changes_nothing(mod, ada, bob, name, more, code):
    act(mod, name, ada.id, code, **more)
    assert (Act.objects.count(), notices(ada)) == (0, [])


def test_no_act_on_staff_or_in_ones_own_case(root, mo, mod, ada):
    act(mod, "ban", root.user.id, "forbidden")
    act(mod, "close", ada.post("/reports", {"user": str(mo.user.id), "reason": "Rude."})["id"], "forbidden")
    reverse(mod, {"id": 10**30}, "not_found")


def test_a_hidden_game_looks_hidden_to_its_owner_alone(mod, ada, bob):
    game = finish_solo(ada, 100)
    hiding = act(mod, "hide", game["id"])
    assert ada.get("/games")["results"] == [ada.get(f"/games/{game['id']}")] == [game | {"hidden": True}]
    assert (bob.get(f"/games/{game['id']}"), notices(ada)[0]["game"]) == (game, game["id"])
    reverse(mod, hiding)
    assert ada.get("/games")["results"] == [game]


@pytest.mark.parametrize(("acted", "words"), [(True, "has acted"), (False, "no further action")])
def test_a_reporter_hears_back(mod, ada, bob, acted, words):
    report = bob.post("/reports", {"user": ada.id, "reason": "Rude."})
    if acted:
        act(mod, "warn", ada.id, message="Be kind.")
    act(mod, "close", report["id"])
    [answer] = notices(bob)
    assert (answer["kind"], words in answer["message"], len(notices(ada))) == ("report", True, acted)
    bob.post(f"/me/notices/{answer['id']}/appeal", {"text": "Ban them."}, "forbidden")


@pytest.mark.parametrize(("lifted", "words"), [(True, "has been changed"), (False, "stands")])
def test_a_banned_player_logs_in_reads_why_and_appeals_once(mod, clock, nobody, lifted, words):
    dee = register("dee")
    ban = act(mod, "ban", dee.id, message="A program played your duels.")
    assert "token" not in dee.get("/me", "banned")
    assert "token" not in nobody.post("/auth/login", {"username": "dee", "password": "wrong"}, "bad_credentials")
    refusal = nobody.post("/auth/login", {"username": "dee", "password": PASSWORD}, "banned")
    back = Api(refusal["token"])
    assert refusal["message"] == back.post("/games", expect="banned")["message"] == "A program played your duels."
    path = f"/me/notices/{notices(back)[0]['id']}/appeal"
    appeal = back.post(path, {"text": "It was me."}, 201)
    back.post(path, {"text": "Really."}, "limit_reached")
    [case] = queue(mod)
    assert (case["id"], case["kind"], case["reason"], case["act"]) == (appeal["id"], "appeal", "It was me.", ban["id"])
    clock.advance(1)
    if lifted:
        reverse(mod, ban)
    clock.advance(1)
    act(mod, "close", case["id"])
    assert words in notices(back)[0]["message"]
    export = back.get("/me/export")
    assert (export["appeals"], export["notices"][::-1]) == ([appeal], notices(back))
    back.delete("/me", {"password": PASSWORD})
    assert (queue(mod, "status=closed"), User.objects.get(id=dee.id).notices.count()) == ([], 0)


@pytest.mark.parametrize(
    ("name", "more", "again", "kept"),
    [
        ("ban", {}, "username_taken", "Milla"),
        ("ban", {"until": "2031-01-01T00:00Z"}, 201, "Milla"),
        ("warn", {}, 201, None),
    ],
)
def test_what_is_kept_of_a_deleted_cheat(mo, mod, nobody, name, more, again, kept):
    cheat = register("Milla")
    act(mod, name, cheat.id, **more)
    cheat.delete("/me", {"password": PASSWORD})
    [line] = mod.get("/moderation/acts")["results"]
    assert (line["player"]["username"], line["former_name"]) == (None, kept)
    found = mod.get("/moderation/acts?player=milla", None if kept else "not_found")
    assert found.get("results") == ([line] if kept else None)
    assert ("Milla (deleted)" in mo.read("act/?q=milla")) == bool(kept)
    nobody.post("/auth/register", {"username": "mi1la", "password": PASSWORD}, again)


def test_a_ban_that_has_run_out_cannot_be_appealed(clock, mod, ada):
    act(mod, "ban", ada.id, until="2030-01-04T00:00Z")
    assert [notice["appealable"] for notice in notices(ada)] == [True]
    clock.advance(3 * 86400)
    end_timed_bans()
    [notice] = notices(ada)
    ada.post(f"/me/notices/{notice['id']}/appeal", {"text": "It was not me."}, "forbidden")
