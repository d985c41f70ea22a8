import csv
import io
from base64 import b64encode

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Token, User
from duel2048.common.limits import RATES
from duel2048.games.models import Game
from duel2048.moderation.admin import listing
from duel2048.moderation.admin.buttons import BUTTONS
from duel2048.moderation.models import Act
from duel2048.moderation.urls import site
from tests.support.accounts import PASSWORD, log_in
from tests.support.arenas import create, join
from tests.support.boards import finish_duel, finish_solo, meet, win_solo
from tests.support.scenes import start

MODELS = {model._meta.model_name: model for model in site._registry}
MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def busy(mo, ada, bob, cyd, clock):
    """A row of each kind, with games and a duel still under way."""
    finish_duel(clock, ada, bob)
    join(create(cyd, name=MARKUP), cyd)
    mo.do("hide", finish_solo(ada, 100)["id"], reason=MARKUP)
    games = [win_solo(ada), bob.post("/games"), *start(clock, meet(clock, ada, bob), ada, bob)]
    for player, game in zip([ada, bob, ada, bob], games, strict=True):
        cyd.post("/reports", {"user": player.id, "game": game["id"], "reason": MARKUP})
    return games


def every_page():
    for name, model in MODELS.items():
        yield f"{name}/"
        yield from (f"{name}/{pk}/change/" for pk in model.objects.values_list("pk", flat=True))


def test_no_page_shows_a_secret_or_runs_a_players_text(busy, root, ada):
    User.objects.update(email="private@example.org")
    stored = [bytes(game.seed) for game in Game.objects.filter(revealed=False)]
    stored += [bytes(token.digest) for token in Token.objects.all()]
    secrets = [form for raw in stored for form in (raw.hex(), b64encode(raw).decode(), repr(raw)[2:-1])]
    for page in every_page():
        text = root.read(page)
        assert not [found for found in (*secrets, ada.token, "private@", MARKUP) if found in text], page


def test_only_a_game_with_a_public_replay_shows_its_board(busy, root):
    assert ['id="frames"' in root.read(f"game/{game['id']}/change/") for game in busy] == [True] + [False] * 3
    assert sum('id="frames"' in root.read(page) for page in every_page() if page.startswith("case/")) == 1


def test_not_even_an_administrator_can_add_edit_or_delete(busy, root):
    for name, model in MODELS.items():
        pk, base = model.objects.first().pk, f"/admin/moderation/{name}"
        for page in ("add/", f"{pk}/change/", f"{pk}/delete/"):
            assert root.post(f"{base}/{page}", {"post": "yes", "score": 1}).status_code in (403, 404)
        root.post(f"{base}/", {"action": "delete_selected", "_selected_action": pk, "post": "yes"})
        assert model.objects.filter(pk=pk).exists()
    for page in ("auth/group/", "accounts/user/", "accounts/token/", "password_change/"):
        assert root.get(f"/admin/{page}").status_code == 404


@pytest.mark.parametrize("query", ["game/?seed__gt=a", "player/?password__startswith=a", "player/?email=a"])
def test_a_list_cannot_be_filtered_on_a_secret(root, query):
    assert root.get(f"/admin/moderation/{query}").status_code == 400


def test_the_group_has_what_a_moderator_needs_and_no_more(db):
    acts = [
        "ban_players",
        "cancel_arenas",
        "close_cases",
        "hide_games",
        "mark_bots",
        "refund_rating",
        "release_players",
        "rename_arenas",
        "rename_players",
        "unlist_arenas",
        "void_duels",
        "warn_players",
    ]
    granted = Group.objects.get(name="Moderator").permissions.values_list("codename", flat=True)
    assert set(granted) == {*acts, *(f"view_{name}" for name in MODELS)}


def test_staff_outside_the_group_can_see_and_do_nothing(busy, mo):
    mo.user.groups.clear()
    for page in [*every_page(), "entry/export/"]:
        assert mo.get(f"/admin/moderation/{page}").status_code == 403
    for name, button in BUTTONS.items():
        assert mo.attempt(name, button.model.objects.first().pk).status_code == 403
    assert Act.objects.count() == 1


def test_a_player_is_sent_to_the_login(ada, client):
    client.force_login(ada.user)
    for page in ("", "moderation/game/", "moderation/entry/export/", f"act/ban/?targets={ada.id}"):
        assert client.get(f"/admin/{page}").url.startswith("/admin/login/")


def test_an_act_needs_the_forms_csrf_token(mo, ada):
    mo.handler.enforce_csrf_checks = True
    assert mo.attempt("ban", ada.id).status_code == 403


def test_an_act_leads_back_only_into_the_admin(mo, ada):
    assert mo.attempt("ban", ada.id, next="//example.org/admin/").url == "/admin/"


@pytest.mark.parametrize("odd", ["%00", "%ff", "9" * 30, "-1", "' OR 1=1", "a" * 500])
def test_odd_addresses_break_no_page(mo, odd):
    pages = [f"act/{name}/?targets={odd}&next={odd}" for name in ("hide", "reverse")]
    for name in MODELS:
        pages += [f"moderation/{name}/{rest}" for rest in (f"?q={odd}&o={odd}&p={odd}", f"{odd}/change/")]
    pages.append(f"moderation/entry/export/?board={odd}&period={odd}")
    for page in pages:
        assert mo.get(f"/admin/{page}").status_code < 500, page


def test_logins_are_limited_together_with_the_apis(mo):
    mo.user.set_password(PASSWORD)
    mo.user.save()

    def attempt(password):
        return Client().post("/admin/login/", {"username": "mo", "password": password})

    assert attempt(PASSWORD).status_code == 302
    for _ in range(RATES.failed_logins_per_account_and_address.count):
        assert attempt("wrong").status_code == 200
    refused = attempt(PASSWORD)
    assert (refused.status_code, refused["Retry-After"]) == (429, "600")
    assert "Wait 10 minutes" in refused.text
    log_in("mo", expect="rate_limited")


def test_entries_are_found_by_board_period_and_player(mo, ada, bob, new_player, clock):
    win_solo(ada, moves=950)
    clock.advance(24 * 3600)
    for player in (bob, new_player("hal", bot=True)):
        win_solo(player, moves=990)

    def found(query):
        rows = mo.get(f"/admin/moderation/entry/?board=fewest-moves&{query}").context["cl"].result_list
        return [(row.rank, row.player.username) for row in rows]

    assert found("") == [(1, "ada"), (2, "bob")]
    assert found("period=day") == [(1, "bob")]
    assert found("q=BOB") == [(2, "bob")]
    assert found("players=bots") == [(1, "hal")]


def test_a_player_is_found_by_part_of_a_name(mo, new_player):
    new_player("very_rude_name")
    assert "very_rude_name" in mo.read("player/?q=RUDE")


def test_no_list_counts_every_row_or_asks_once_for_each(busy, mo, cyd, clock, new_player):
    def queries(name):
        with CaptureQueriesContext(connection) as asked:
            mo.read(f"{name}/")
        return [query["sql"] for query in asked]

    before = {name: len(queries(name)) for name in MODELS}
    other = new_player()
    mo.do("void", finish_duel(clock, cyd, other)["id"])
    cyd.post("/reports", {"user": other.id, "game": finish_solo(other, 8)["id"], "reason": "Rude."})
    for name in MODELS:
        assert len(asked := queries(name)) == before[name], name
        assert all("LIMIT" in sql for sql in asked if "COUNT(" in sql), name


def test_a_long_list_says_where_it_stops(mo, ada, bob, monkeypatch):
    monkeypatch.setattr(listing, "MOST_LISTED", 2)
    assert "The first 2. Search" in mo.read("player/")


def test_the_csv_keeps_names_as_text(mo, new_player):
    names = ["=1+1", "-2", "@sum", "+x", 'a,"b', "ada"]
    games = [finish_solo(new_player(name), 900 - place) for place, name in enumerate(names)]
    response = mo.get("/admin/moderation/entry/export/?board=score&period=day")
    head, *rows = csv.reader(io.StringIO(response.getvalue().decode()))
    assert response["Content-Disposition"] == 'attachment; filename="score-day-2030-01-02-humans.csv"'
    assert [row[1] for row in rows] == ["'=1+1", "'-2", "'@sum", "'+x", 'a,"b', "ada"]
    assert dict(zip(head, rows[-1], strict=True)) == {
        "rank": "6",
        "username": "ada",
        "value": "895",
        "achieved_at": "2030-01-02T12:00:00.000Z",
        "replay": f"http://testserver/g/{games[-1]['id']}",
    }
