"""Tournaments in rounds, and a host's controls, in the browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.web.accounts import Account, new_name
from tests.web.arenas import join, play_round, texts_of
from tests.web.visitor import PHONE


def enter(url, arena, *nicknames):
    accounts = [Account.guest(url) for _ in nicknames]
    for account, nickname in zip(accounts, nicknames, strict=True):
        account.call("PUT", "/queue", arena=arena["id"], nickname=nickname)
        account.call("DELETE", "/queue")  # or whether it had lapsed by the start would depend on the machine
    return accounts


def test_a_host_makes_runs_voids_and_downloads_a_round_robin(visitor, embedded):
    account = Account.registered(embedded.url, new_name("host"))
    host = visitor(account=account, device=PHONE).open("/arenas/new")
    host.button("Blitz").click()
    host.button("Swiss").click()
    host.fill(name="Club night", players="40", rounds="4")
    host.sees("With 40 players: 4 rounds, about 6 minutes")
    host.button("Round robin").click()
    host.sees("Everyone meets everyone once"), host.sees("This format takes up to 32 players")
    host.button("Make the arena").click()
    host.sees("It starts when the host is ready")
    arena = account.get(f"/arenas/{host.path.removeprefix('/a/')}")
    ann, ben = enter(embedded.url, arena, "Ann", "<b>Ben")
    host.sees("With 2 players: 1 round")
    host.button("Close entry").click()
    host.sees("Entry is closed")
    host.button("Start now").click()
    host.button("Start").click()
    texts_of(host, ".standings .presence").to_contain_text(["<b>Ben", "Ann"])
    # Nobody new can enter, but a pupil who has closed the tab needs the way back.
    host.link("Projector view").click()
    host.sees(arena["code"])
    host.link("Back to the arena").click()
    play_round(embedded, account, arena, [ben, ann])
    texts_of(host, ".cross-table tbody :is(th, td)").to_have_text(["1 Ann", "", "0", "0", "2 <b>Ben", "2", "", "2"])
    assert (host.axe_findings(), host.page_size()["width"]) == ([], 360)

    host.button("Void Ann vs <b>Ben").click()
    host.button("Void the duel").click()
    texts_of(host, ".cross-table .total").to_have_text(["0", "0"])
    for label in "Standings as CSV", "Duels as CSV", "All replays":
        with host.page.expect_download() as download:
            host.link(label).click()
        assert download.value.suggested_filename.startswith("club-night-")
        assert "Ann" in Path(download.value.path()).read_text()


def test_a_swiss_tells_a_player_what_comes_next_and_the_room_its_link(visitor, embedded):
    account = Account.registered(embedded.url, new_name("host"))
    arena = account.post("/arenas", name="Club", format="swiss")
    ann, ben = enter(embedded.url, arena, "Ann", "Ben")
    cyd = visitor(device=PHONE).open("/j/aaaaaaaa")
    cyd.sees("No arena has that code")
    join(cyd.go(f"/j/{arena['code']}"), "Cyd")
    cyd.sees("Stay here for the start")
    account.post(f"/arenas/{arena['id']}/start")
    cyd.sees("You have a bye in this round")
    play_round(embedded, account, arena, [ann, ben])
    cyd.open(f"/a/{arena['id']}").sees("You meet Ann")
    cyd.button("Earlier round").click()
    texts_of(cyd, ".pairing").to_have_text(["1Annwon2Benlost", "3Cydbye"])

    cyd.link("Projector view").click()
    texts_of(cyd, ".short-link b").to_have_text(arena["code"])
    texts_of(cyd, ".standings .presence").to_contain_text(["Due to meet Cyd", "Has a bye", "Ann"])


def test_a_host_extends_an_arena(visitor, embedded):
    account = Account.registered(embedded.url, new_name("host"))
    host = visitor(account=account).open(f"/a/{account.post('/arenas', name='Club', minutes=60)['id']}")
    host.button("Add 5 minutes").click()
    expect(host.page.get_by_role("timer")).to_contain_text(re.compile(r"1:0[1-4]:"))
