from datetime import timedelta

import pytest

from duel2048.common.clock import stamp
from duel2048.common.limits import LIMITS
from tests.support.accounts import PASSWORD, new_guest, register
from tests.support.arenas import begin, create, every, join, play, standings, sweep, under_way
from tests.support.bans import ban
from tests.support.players import Api


def tomorrow(clock):
    return stamp(clock.now() + timedelta(days=1))


@pytest.mark.parametrize(
    "fault",
    [
        *({"name": name} for name in ("", " ", "x" * 61, "two\nlines", "\u202eturned", "\u200b")),
        *({"minutes": minutes} for minutes in (0, 721, None)),
        *(
            {"starts_at": at}
            for at in ("2030-01-02T11:00:00Z", "2030-02-01T12:00:01Z", "9999-12-31T23:59:59-10:00", "x")
        ),
        {"rules": {"size": 5}, "mode": "mini"},
    ],
    ids=ascii,
)
def test_a_bad_arena_is_not_made(host, fault):
    assert list(create(host, "invalid", **fault)["errors"]) == list(fault)[:1]
    assert every(host, "/arenas?mine=true") == []


def test_who_may_host_and_how_many(host):
    create(new_guest(), "forbidden")
    assert create(Api(host.post("/me/tokens", {"name": "a bot"})["token"]), "forbidden")["scope"] == "organise"
    organiser = Api(host.post("/me/tokens", {"name": "a course", "scopes": ["organise"]})["token"])
    arenas = [create(organiser, name="Klasse 7b 👩‍🏫") for _ in range(LIMITS.unfinished_arenas)]
    create(host, "limit_reached")
    organiser.delete(f"/arenas/{arenas[0]['id']}")
    create(host, 201)


def test_the_lists(clock, host, ada, nobody):
    private, public, later = (
        create(host),
        create(host, listed=True),
        create(host, listed=True, starts_at=tomorrow(clock)),
    )
    join(private, ada)

    def listed(reader, query=""):
        return {arena["id"] for arena in every(reader, f"/arenas?limit=1&{query}")}

    assert (listed(nobody), listed(nobody, "status=scheduled")) == ({public["id"], later["id"]}, {later["id"]})
    assert (listed(ada, "mine=true"), len(listed(host, "mine=true"))) == ({private["id"]}, 3)


def test_the_host_cancels_before_the_start(clock, host, ada):
    arena = create(host, starts_at=tomorrow(clock))
    join(arena, ada)
    assert [host.delete(f"/arenas/{arena['id']}")["status"] for _ in range(2)] == ["cancelled"] * 2
    ada.put("/queue", {"arena": arena["id"]}, "arena_closed")
    assert standings(ada, arena)[0]["state"] == "away"


def test_a_duel_under_way_counts_after_the_host_closes_early(clock, arena, host, ada, bob):
    join(arena, ada, bob)
    sweep(clock)
    closed = host.delete(f"/arenas/{arena['id']}")
    assert (closed["status"], closed["ends_at"]) == ("running", stamp(clock.now()))
    begin(duel := under_way(host, arena)[0], (ada, bob))
    ada.post(f"/duels/{duel['id']}/resign")
    sweep(clock)
    ended = bob.get(f"/arenas/{arena['id']}")
    assert (ended["status"], ended["me"]["points"]) == ("finished", 2)


def test_a_removed_player_is_out_for_good(clock, arena, host, ada, bob):
    play(clock, arena, ada, bob)
    join(arena, bob)
    for _ in range(2):
        host.delete(f"/arenas/{arena['id']}/players/BOB", expect=204)
    host.delete(f"/arenas/{arena['id']}/players/host", expect="not_found")
    ban(bob)
    ban(bob, None)
    bob.put("/queue", {"arena": arena["id"]}, "forbidden")
    assert [(row["user"]["id"], row["points"]) for row in standings(host, arena)] == [(ada.id, 2)]
    assert [(entry["removed"], entry["arena"]["me"]) for entry in bob.get("/me/export")["arenas"]] == [(True, None)]


def test_a_guest_who_is_gone_keeps_a_row_with_no_name(clock, arena, ada):
    guest = new_guest()
    guest.put("/queue", {"arena": arena["id"], "nickname": "Dee"})
    play(clock, arena, guest, ada)
    (entry,) = guest.get("/me/export")["arenas"]
    assert (entry["nickname"], entry["arena"]["me"]["points"]) == ("Dee", 2)
    join(arena, guest)
    guest.delete("/me")
    row = standings(ada, arena)[0]
    assert (row["user"]["deleted"], row["nickname"], row["points"], row["state"]) == (True, None, 2, "away")
    assert "Dee" not in str(every(ada, f"/arenas/{arena['id']}/duels"))


def test_a_deleted_hosts_words_go_and_a_running_arena_runs_on(clock, nobody):
    host = register("ada")
    arenas = [create(host), create(host, starts_at=tomorrow(clock))]
    assert len(host.get("/me/export")["arenas"]) == 2
    host.delete("/me", {"password": PASSWORD})
    left = [nobody.get(f"/arenas/{arena['id']}") for arena in arenas]
    assert [(arena["name"], arena["status"]) for arena in left] == [("Arena", "running"), ("Arena", "cancelled")]
