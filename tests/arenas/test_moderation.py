import pytest

from duel2048.moderation.models import Act
from tests.support.arenas import create, every, join, play, sweep, under_way
from tests.support.boards import Moderator

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def mo(db, clock):
    return Moderator()


@pytest.mark.parametrize(
    ("act", "fields", "change"),
    [
        ("rename_arena", {"name": "Club"}, {"name": "Club"}),
        ("unlist", {}, {"listed": False}),
        ("cancel", {}, {"status": "cancelled", "entry": "closed"}),
    ],
)
def test_each_act_needs_a_reason_is_logged_and_is_reversed(mo, host, act, fields, change):
    arena = create(host, name=MARKUP, listed=True)
    mo.refused(act, arena["id"], reason=" ", **fields)
    assert (Act.objects.count(), host.get(f"/arenas/{arena['id']}")) == (0, arena)
    done = mo.do(act, arena["id"], reason="It offends.", **fields)
    assert (done.author, done.reason, done.player) == (mo.user, "It offends.", host.user)
    assert host.get(f"/arenas/{arena['id']}") == arena | change | {"version": 2}
    for page in ("arena/", f"arena/{arena['id']}/change/", "act/", f"act/{done.id}/change/"):
        assert MARKUP not in mo.read(page)
    mo.do("reverse", done.id)
    assert host.get(f"/arenas/{arena['id']}") == arena | {"version": 3}


def test_a_cancelled_arena_pairs_again_once_it_is_brought_back(clock, mo, arena, ada, bob):
    join(arena, ada, bob)
    mo.do("cancel", arena["id"])
    sweep(clock)
    assert under_way(ada, arena) == []
    mo.do("uncancel", arena["id"])
    sweep(clock)
    assert len(under_way(ada, arena)) == 1


def test_an_unlisted_arenas_duels_leave_the_public_lists(clock, mo, host, ada, bob, nobody):
    play(clock, arena := create(host, listed=True), ada, bob)
    assert "Friday club" in mo.read(f"arena/?q={arena['url']}")
    mo.do("unlist", arena["id"])
    assert every(nobody, "/arenas") == every(nobody, "/users/ada/duels") == []


def test_a_moderator_does_not_undo_the_hosts_own_choices(mo, host):
    arena = create(host, starts_at="2030-01-03T12:00:00Z")
    cancelled = host.delete(f"/arenas/{arena['id']}")
    for act in ("relist", "uncancel"):
        mo.refused(act, arena["id"])
    assert host.get(f"/arenas/{arena['id']}") == cancelled
