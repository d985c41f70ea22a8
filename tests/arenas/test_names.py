"""Nicknames, who has a row, and what an unlisted arena keeps to itself."""

# ruff: noqa: RUF001 (names that look alike are its subject)

from datetime import timedelta
from uuid import UUID

import pytest

from duel2048.arenas import hosting, names
from duel2048.moderation.acts.players import end_timed_bans, rename, set_bot
from tests.support.accounts import PASSWORD, new_guest, register
from tests.support.arenas import create, every, join, play, standings
from tests.support.bans import ban, warrant


def enter(arena, nickname, player=None, expect=None):
    player = player or new_guest()
    player.put("/queue", {"arena": arena["id"], "nickname": nickname}, expect)
    return player


def shown(reader, arena):
    return [row["nickname"] or row["user"]["username"] for row in standings(reader, arena)]


def adopt(account, guest):
    account.post("/me/adopt", {"guest_token": guest.token})


def test_anyone_may_give_a_nickname_in_any_script_for_one_arena(arena, host, ada):
    given = ["José", "O'Neil", "Anna K", "Дима", "王芳", "x", "علی\u200cرضا", "👩‍🏫", "y" * 30]
    for nickname in given:
        enter(arena, nickname)
    enter(arena, "  Zoe\u0308 \u00a0L ", ada)
    join(other := create(host), ada)
    assert (shown(ada, arena), shown(ada, other)) == ([*given, "Zoë L"], ["ada"])
    assert "Zoë" not in str(ada.get("/me"))


@pytest.mark.parametrize("nickname", ["y" * 31, "a\nb", "a\tb", "\u202eab", "a\u200fb", "\u200b", "\u3164"], ids=ascii)
def test_a_nickname_is_one_visible_line(arena, host, nickname):
    enter(arena, nickname, expect="invalid")
    assert standings(host, arena) == []


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        *(("Maria", other, True) for other in ("MARIA", "Mar1a", "Маriа", "Ma\u200bria", "Ｍaria")),
        ("Дима", "ДИМА", True),
        ("O'Neil", "O’Neil", True),
        ("Ali", "All", False),
        ("Jose", "José", False),
    ],
    ids=ascii,
)
def test_which_names_read_alike(first, second, alike):
    assert names.read_alike(first, second) == alike


def test_a_nickname_that_reads_like_another_name_there_is_refused(arena, host, ada):
    join(arena, ada)
    enter(arena, "Дима")
    for nickname in ("дима", "Аda", "h0st"):
        enter(arena, nickname, expect="username_taken")
    assert (shown(ada, arena), join(arena, ada)[0]["others"]) == (["ada", "Дима"], 1)
    enter(arena, "Host", host), enter(arena, "Ada", ada)


@pytest.mark.parametrize("comes_by", ["entering", "registering", "adopting", "a moderator"])
def test_a_nickname_gives_way_to_a_username(arena, host, comes_by):
    first, _ = enter(arena, "Maria"), enter(arena, "maria 2")
    join(arena, maria := register("maria") if comes_by == "entering" else new_guest())
    if comes_by == "registering":
        maria.post("/auth/register", {"username": "maria", "password": PASSWORD})
    elif comes_by == "adopting":
        adopt(register("maria"), maria)
    elif comes_by == "a moderator":
        rename(warrant(), UUID(maria.id), "maria")
    first.delete("/queue")
    enter(arena, "Maria", first), enter(arena, "Maria", first)  # as its client goes on asking
    assert shown(host, arena) == ["Maria 3", "maria 2", "maria"]


def test_the_host_names_a_player_by_id(arena, host, ada):
    guest = enter(arena, "Maria")
    join(arena, ada)
    (row,) = host.get(f"/arenas/{arena['id']}/standings?limit=1&around={ada.id}")["results"]
    assert row["rank"] == 2
    host.delete(f"/arenas/{arena['id']}/players/{guest.id}", expect=204)
    host.delete(f"/arenas/{arena['id']}/players/{arena['id']}", expect="not_found")
    enter(arena, "Maria")
    assert shown(host, arena) == ["ada", "Maria"]


def test_a_row_keeps_its_name_when_its_player_registers_or_logs_in(clock, arena, host):
    has_a_row = new_guest()
    name = has_a_row.get("/me")["username"]
    play(clock, arena, has_a_row, cyd := register("cyd"))
    registers, logs_in = enter(arena, "Dee"), enter(arena, "Eve")
    registers.post("/auth/register", {"username": "dorothy", "password": PASSWORD})
    adopt(register("evelyn"), logs_in), adopt(cyd, has_a_row)
    rows = [(row["nickname"], row["user"]["username"]) for row in standings(host, arena)]
    assert rows == [(name, None), (None, "cyd"), ("Dee", "dorothy"), ("Eve", "evelyn")]


def test_a_changed_nickname_does_not_come_back_with_the_next_ticket(arena, host):
    guest = enter(arena, "Rude")
    assert hosting.rename_player(UUID(arena["id"]), UUID(guest.id), "Player 1") == "Rude"
    enter(arena, "Rude", guest)
    assert shown(host, arena) == ["Player 1"]


def test_a_player_who_is_marked_as_a_bot_has_no_row(clock, arena, ada, bob):
    play(clock, arena, ada, bob)
    set_bot(warrant(), UUID(ada.id), bot=True)
    assert shown(bob, arena) == ["bob"]
    set_bot(warrant(), UUID(ada.id), bot=False)
    assert shown(bob, arena) == ["ada", "bob"]


def test_those_who_are_deleted_unplayed_removed_or_blocked_have_no_row(arena, host, bob):
    enter(arena, "Dee").delete("/me")
    removed, account = enter(arena, "Eve"), register("evelyn")
    host.delete(f"/arenas/{arena['id']}/players/{removed.id}")
    adopt(account, removed)
    host.put("/me/blocks/bob")
    for player in (account, bob):
        enter(arena, None, player, "forbidden")
    assert (shown(host, arena), host.get(f"/arenas/{arena['id']}")["players"]) == ([], 0)


def test_a_block_stops_a_player_who_is_already_waiting(arena, host, bob):
    join(arena, bob)
    host.put("/me/blocks/bob")
    enter(arena, None, bob, "forbidden")


def test_a_guest_who_has_not_played_leaves_no_second_row_beside_their_account(arena, host):
    guest, account = enter(arena, "Eve"), enter(arena, None, register("evelyn"))
    adopt(account, guest)
    assert shown(host, arena) == ["evelyn"]


def test_the_end_of_a_deleted_players_ban_gives_nobody_a_nickname(clock, arena, ada):
    play(clock, arena, ada, guest := new_guest())
    ban(guest, clock.now() + timedelta(hours=1))
    guest.delete("/me")
    clock.advance(3600)
    end_timed_bans()
    assert shown(ada, arena) == ["ada", None]


@pytest.mark.parametrize("listed", [False, True])
def test_a_shared_duel_does_not_lead_to_an_unlisted_arena(clock, host, ada, bob, cyd, nobody, listed):
    arena = create(host, listed=listed)
    duel = play(clock, arena, enter(arena, "Dee"), ada)
    join(arena, bob)

    def gives_away(reader):
        paths = (f"/duels/{duel['id']}", *(f"/games/{side['game']}/replay" for side in duel["players"]))
        text = str([reader.get(path) for path in paths])
        return arena["id"] in text, "'Dee'" in text

    assert {gives_away(reader) for reader in (host, ada, bob)} == {(True, True)}
    assert {gives_away(reader) for reader in (cyd, nobody)} == {(listed, listed)}
    (through_the_arena,) = every(nobody, f"/arenas/{arena['id']}/duels")
    assert {side["nickname"] for side in through_the_arena["players"]} == {"Dee", None}


def test_the_csv_keeps_each_name_as_text(host, nobody):
    arena = create(host, name="Klasse 7b: Größe")
    for number, nickname in enumerate(("王芳", "007", "MAR-1", "=1+1", "a;=1", "Maria 2")):
        enter(arena, nickname, register(f"p{number}"))
    join(arena, register("1e5"))
    reply = nobody.request("GET", f"/arenas/{arena['id']}/standings.csv")
    assert reply["Content-Disposition"] == "attachment; filename*=utf-8''klasse-7b-gr%C3%B6%C3%9Fe-standings.csv"
    assert reply.content.decode().splitlines() == [
        "\ufeffrank,username,nickname,points,score,wins,draws,losses,walkovers,name",
        "1,p0,王芳,0,0,0,0,0,0,王芳",
        '2,p1,"=""007""",0,0,0,0,0,0,"=""007"""',
        '3,p2,"=""MAR-1""",0,0,0,0,0,0,"=""MAR-1"""',
        "4,p3,'=1+1,0,0,0,0,0,0,'=1+1",
        '5,"p4","a;=1",0,0,0,0,0,0,"a;=1"',
        "6,p5,Maria 2,0,0,0,0,0,0,Maria 2",
        '7,"=""1e5""",,0,0,0,0,0,0,"=""1e5"""',
    ]
