import pytest

from tests.support.scenes import invite_duel, quick_duel, start


def ids(page):
    return [duel["id"] for duel in page["results"]]


def test_own_duels_page_newest_first_even_at_equal_times(clock, ada, bob):
    made = []
    for seconds in (1, 0, 0, 1, 0):
        clock.advance(seconds)
        made.append(ada.post(f"/duels/{invite_duel(ada, bob)['id']}/resign"))
    page, seen = ada.get("/duels?limit=2"), []
    while True:
        seen += ids(page)
        if not page["next"]:
            break
        page = ada.get(page["next"])
    assert seen == [duel["id"] for duel in sorted(made, key=lambda duel: (duel["ready_by"], duel["id"]), reverse=True)]


def test_the_live_list_holds_only_active_quick_duels(clock, new_player, nobody):
    players = [new_player() for _ in range(6)]
    live = quick_duel(*players[:2])
    start(clock, live, *players[:2])
    start(clock, invite_duel(*players[2:4]), *players[2:4])
    quick_duel(*players[4:])
    assert ids(nobody.get("/duels?live=true")) == [live["id"]]
    clock.advance(180)
    assert ids(nobody.get("/duels?live=true")) == []


def test_own_duels_need_a_token(nobody):
    nobody.get("/duels", expect="unauthenticated")


@pytest.mark.parametrize("query", ["limit=0", "limit=101", "limit=" + "9" * 30, "cursor=x", "cursor=%00", "live=maybe"])
def test_a_bad_query_names_its_field(ada, query):
    assert list(ada.get(f"/duels?{query}", expect="invalid")["errors"]) == [query.partition("=")[0]]
