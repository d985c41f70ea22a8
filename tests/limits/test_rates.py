"""Rates and counts on two real servers, called in turn."""

import json
import secrets
from itertools import cycle, islice

import pytest

from duel2048.common.limits import LIMITS, RATES, rates
from tests.support.accounts import PASSWORD
from tests.support.oauth import ASKING
from tests.support.raw import RawSocket, call, dial, head, reply_on
from tests.support.scenes import invite_duel

pytestmark = pytest.mark.postgres

PER_PROCESS = {"frames_per_socket", "requests_per_token", "requests_per_address"}
# These are tested in tests/server/test_turns.py and tests/private/test_join_code.py.
ELSEWHERE = {"work_ms_per_caller", "work_ms_per_address", "wrong_join_codes_per_address"}
# A call that spends each rate, and its answer while the rate lasts.
SPENT_BY = {
    "sign_ups_per_address": ("POST /auth/guest", None, 201),
    "logins_per_address": ("POST /auth/login", {"username": "one", "password": "wrong"}, "bad_credentials"),
    "failed_logins_per_account": ("POST /auth/login", {"username": "two", "password": "wrong"}, "bad_credentials"),
    "failed_logins_per_account_and_address": (
        "POST /auth/login",
        {"username": "three", "password": "wrong"},
        "bad_credentials",
    ),
    "password_resets_per_address": ("POST /auth/password-reset", {"email": "one@example.org"}, 204),
    "password_resets_per_email": ("POST /auth/password-reset", {"email": "two@example.org"}, 204),
    "adoptions_per_account": ("POST /me/adopt/preview", {"guest_token": "wrong"}, "invalid"),
    "exports_per_account": ("GET /me/export", None, 200),
    "grants_per_account": ("POST /oauth/grants", ASKING, 200),
    "games_per_account": ("POST /games", None, 201),
    "invites_per_account": ("POST /invites", None, 201),
    "arenas_per_account": ("POST /arenas", {"name": "Friday club", "minutes": 30}, 201),
    "wrong_arena_codes_per_address": ("GET /arenas/codes/aaaaaaaa", None, "not_found"),
    "house_duels_per_account": ("POST /duels", {"house": "casual"}, 201),
    "reactions_per_account": ("POST /duels/{duel}/reactions", {"emoji": "👍"}, 204),
    "reports_per_account": ("POST /reports", {"reason": "Their name."}, 201),
}
PUPILS = 35


def forged(number):
    claim = f"192.0.2.{number}"
    return {"X-Forwarded-For": claim, "X-Real-IP": claim, "Forwarded": f"for={claim}"}


def test_every_rate_has_a_case():
    assert {*SPENT_BY, *PER_PROCESS, *ELSEWHERE} == set(RATES.__struct_fields__)


@pytest.mark.parametrize("name", SPENT_BY)
def test_a_rate_holds_across_processes_whatever_address_is_claimed(
    guarded, database, live_player, address, settings, name
):
    (line, body, allowed), left = SPENT_BY[name], getattr(RATES, name).count
    ada, bob = live_player(guarded.url), live_player(guarded.url)
    if line in ("POST /arenas", "POST /me/adopt/preview"):
        ada.post("/auth/register", {"username": f"host-{secrets.token_hex(4)}", "password": PASSWORD})
    if "{duel}" in line:
        line = line.format(duel=invite_duel(ada, bob)["id"])
    if line == "POST /reports":
        body = body | {"user": bob.id}
    if name not in ("failed_logins_per_account_and_address", "password_resets_per_email"):
        settings.SECRET_KEY = guarded.env["DUEL2048_SECRET_KEY"]
        subject = "two " if name == "failed_logins_per_account" else ada.id  # a name, and its stored hash
        key = rates.key_of(name, address if name.endswith("address") else subject)
        database.execute("DELETE FROM common_ratecounter WHERE key = %s", [key])
        database.execute("INSERT INTO common_ratecounter VALUES (%s, %s, %s)", [key, left - 2, 2**42])
        left = 2
    answers = []
    for number, url in enumerate(islice(cycle(guarded.urls), left + 2)):
        headers = [": ".join(header) for header in forged(number).items()]
        answers.append(call(url, line, body, ada.token, address, headers))
        if line == "POST /duels" and answers[-1][0] == allowed:
            ada.post(f"/duels/{answers[-1][1]['id']}/resign")
    assert [code for code, _ in answers] == [allowed] * left + ["rate_limited"] * 2
    assert name.replace("_", " ") in answers[-1][1]["detail"]


def test_one_socket_too_many_closes_the_accounts_oldest_on_any_process(guarded, guest, keep):
    urls = islice(cycle(guarded.urls), 1, LIMITS.sockets_per_account + 1)
    oldest, *others = (keep(RawSocket(url, guest["token"])) for url in urls)
    others.append(keep(RawSocket(guarded.url, guest["token"])))
    assert oldest.read() == 4429
    assert {socket.ask(b'{"type": "ping"}')["type"] for socket in others} == {"pong"}


def test_a_full_address_takes_no_new_socket_but_a_returning_players(guarded, database, guest, address, keep):
    lingering = keep(RawSocket(guarded.urls[0], guest["token"], address))
    database.execute(
        "INSERT INTO gateway_opensocket (process_id, address) SELECT process_id, address"
        " FROM gateway_opensocket, generate_series(1, %s) WHERE user_id = %s",
        [LIMITS.sockets_per_address - 2, guest["user"]["id"]],
    )
    assert keep(RawSocket(guarded.urls[1], None, address)).greeting["type"] == "hello"
    assert [keep(RawSocket(url, None, address, forged(1))).greeting for url in guarded.urls] == [4429, 4429]
    assert keep(RawSocket(guarded.urls[1])).greeting["type"] == "hello"
    assert keep(RawSocket(guarded.urls[1], guest["token"], address)).greeting["type"] == "hello"
    assert lingering.read() == 4429


def test_subscriptions_per_socket(guarded, live_player):
    ada, bob, duels = live_player(guarded.url), live_player(guarded.urls[1]), []
    for _ in range(LIMITS.subscriptions_per_socket + 1):
        duels.append(bob.post(f"/duels/{invite_duel(ada, bob)['id']}/resign")["id"])
    socket = live_player(guarded.url).socket()
    answers = [socket.ask("subscribe", duel=duel).get("code") for duel in [*duels, duels[0]]]
    assert answers == [None] * LIMITS.subscriptions_per_socket + ["limit_reached", None]
    socket.ask("unsubscribe", duel=duels[0])
    assert socket.ask("subscribe", duel=duels[-1])["type"] == "duel"


def test_a_token_past_its_rate_is_refused_and_its_neighbour_is_not(guarded, guest, address):
    # Refused at the front whether or not the rate is spent, so that a slow machine can outrun the refill too.
    rate, size = RATES.requests_per_token, LIMITS.body_bytes + 1
    request = head("POST /api/v1/games", f"Authorization: Bearer {guest['token']}", f"Content-Length: {size}")
    statuses = []
    with dial(guarded.url, address) as connection:
        while 429 not in statuses and len(statuses) < 20 * rate.count:
            connection.sendall(request + bytes(size))
            status, body = reply_on(connection)
            statuses.append(status)
    assert statuses.index(429) >= rate.count
    assert "requests per token" in json.loads(body)["detail"]
    assert call(guarded.url, "POST /auth/guest", address=address)[0] == 201


def test_a_class_behind_one_address_signs_up_mistypes_and_plays(guarded, address, keep):
    for url in islice(cycle(guarded.urls), PUPILS):
        status, session = call(url, "POST /auth/guest", address=address)
        assert status == 201
        game = call(url, "POST /games", None, session["token"], address)[1]
        tabs = [keep(RawSocket(each, session["token"], address)) for each in guarded.urls]
        move = {"type": "input", "game": game["id"], "seq": 1, "actions": ["left"], "ref": 1}
        reply = tabs[0].ask(json.dumps(move).encode())
        while "ref" not in reply:
            reply = tabs[0].read()
        assert (reply["type"], tabs[1].greeting["type"]) == ("game", "hello")
    # Hashing is slow by design, so one pupil does it, and the numbers speak for the others.
    login = {"username": f"pupil-{secrets.token_hex(3)}", "password": PASSWORD}
    assert call(url, "POST /auth/register", login, session["token"], address)[0] == 201
    assert call(url, "POST /auth/login", login | {"password": "slid"}, address=address)[0] == "bad_credentials"
    assert call(url, "POST /auth/login", login, address=address)[0] == 200
    assert RATES.sign_ups_per_address.count >= 2 * PUPILS
    assert RATES.logins_per_address.count >= 5 * PUPILS
    assert RATES.requests_per_address.count / RATES.requests_per_address.seconds >= 20 * PUPILS  # at a duel's pace
