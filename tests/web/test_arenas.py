"""Arenas, as a host and a class see them."""

import re
from datetime import UTC, datetime, timedelta
from io import BytesIO
from uuid import UUID

import httpx
import pytest
import segno
from playwright.sync_api import expect

from tests.support.arenas import counted, recount
from tests.support.deadlines import database_of
from tests.web.accounts import Account, new_name
from tests.web.arenas import join, paired, start, texts_of
from tests.web.visitor import PHONE
from tools.stack import wait_for

NAME = "<b>Friday</b> club"
# A headless browser has no screen to keep on.
COUNT_WAKE_LOCKS = """() => {
  window.wakeLocks = 0;
  navigator.wakeLock.request = async () => (wakeLocks++, { release: () => wakeLocks-- });
}"""


def move(player):
    player.waits_until_connected()
    game = player.account.latest_duel()["game"]
    player.press(game["legal"][0])
    player.waits_for(lambda: player.account.latest_duel()["game"]["seq"] > game["seq"], "the move to be stored")


@pytest.mark.postgres
@pytest.mark.timeout(600)
def test_five_browsers_play_to_the_podium_through_a_kill_of_every_process(visitor, make_cluster):
    cluster = make_cluster(servers=1, private=True, fsync=True, env={"DUEL2048_DUEL_SECONDS": "900"})
    teacher = Account.registered(cluster.url, "teacher")
    host = visitor(cluster.url, account=teacher).open("/arenas/new")
    host.fill(name=NAME)
    host.button("Make the arena").click()
    host.sees("Nobody has joined yet")
    path = host.path
    arena = teacher.get(f"/arenas/{path.removeprefix('/a/')}")
    ann, ben, leaver, late = (visitor(cluster.url, device=PHONE).open(path) for _ in range(4))
    join(host, None, "Join as a player"), join(ann, "Ann")
    paired(cluster, teacher, arena, 1)
    join(ben, "Ben"), join(leaver, "Cat")
    paired(cluster, teacher, arena, 2)
    start([host, ann, ben, leaver])
    texts_of(ben, ".side-name").to_have_text(["You", "Cat"])
    late.sees("Ben vs Cat")
    join(late, "Dee")
    late.sees("Finding your next opponent")  # and waits through the kill
    move(ann)

    processes = [cluster.postgres, cluster.redis, *cluster.servers, *cluster.workers]
    for process in processes:
        process.kill()
    ann.sees("Reconnecting")
    for process in processes:
        process.start()
    move(ann), move(ben)

    accounts = [player.account for player in (host, ann, ben, leaver, late)]
    leaver.page.close()
    for loser in accounts[0], accounts[3]:
        loser.post(f"/duels/{loser.latest_duel()['id']}/resign")
    stayers = [host, ann, ben, late]  # they press nothing between a result and the next duel
    duels = paired(cluster, teacher, arena, 2)
    start(stayers)

    wall = host.new_tab().open(path)
    wall.button("Close early").click()
    wall.button("Close it").click()
    wall.link("Projector view").click()
    wall.sees("The last duels still count")
    by_id = {account.session["user"]["id"]: account for account in accounts}
    for duel in duels:
        by_id[duel["players"][0]["user"]["id"]].post(f"/duels/{duel['id']}/resign")

    wall.sees("Finished")
    assert counted(teacher, arena) == recount(teacher, arena, list(by_id))
    rows = teacher.get(f"/arenas/{arena['id']}/standings")["results"]
    names = [row["nickname"] or row["user"]["username"] for row in rows]
    assert (sorted(names), sum(row["walkovers"] for row in rows)) == (["Ann", "Ben", "Cat", "Dee", "teacher"], 4)
    for screen in wall, *stayers:
        texts_of(screen, ".podium strong").to_have_text(names[:3])
        texts_of(screen, ".standings .points").to_have_text([str(row["points"]) for row in rows])
        texts_of(screen, "h1").to_have_text(NAME)
    ben.go(f"/d/{accounts[3].latest_duel()['id']}/replay")
    texts_of(ben, ".track .person").to_have_text(["Ben", "Cat"])


def test_a_guest_takes_a_nickname_pauses_and_is_paused_by_a_no_show(visitor, embedded):
    host, rival = Account.registered(embedded.url, new_name("host")), Account.guest(embedded.url)
    arena = host.post("/arenas", name="W" * 60, minutes=30)
    path, ticket = f"/arenas/{arena['id']}", {"arena": arena["id"]}
    rival.call("PUT", "/queue", nickname="Bob", **ticket), rival.call("DELETE", "/queue")
    ada = visitor(device=PHONE, color_scheme="dark").open(f"/a/{arena['id']}")

    def stands(state):
        ada.waits_for(lambda: ada.account.get(path)["me"]["state"] == state, f"the state {state}")

    ada.page.evaluate(COUNT_WAKE_LOCKS)
    join(ada, "bob")
    ada.sees("Someone in this arena has that name")
    assert (ada.axe_findings(), ada.page_size()["width"]) == ([], 360)
    join(ada, " Adá L ")
    texts_of(ada, ".standings .person").to_have_text(["Bob", "Adá L"])
    ada.sees("Finding your next opponent")
    assert ada.page.evaluate("wakeLocks") == 1
    ada.button("Pause").click()
    stands("away")
    assert ada.page.evaluate("wakeLocks") == 0
    expect(ada.page.get_by_label("Your nickname")).to_have_value("Adá L")
    join(ada, "Ada", "Resume")
    texts_of(ada, ".standings .person").to_have_text(["Bob", "Ada"])
    ada.sees("Finding your next opponent")
    ada.page.reload()
    ada.sees("Finding your next opponent")
    with ada.glimpses("paused until"):
        ada.go("/help")
    stands("away")
    ada.page.go_back()
    stands("waiting")

    rival.call("PUT", "/queue", **ticket)
    [duel] = paired(embedded, host, arena, 1)
    expect(ada.button("Ready")).to_be_visible()
    rival.post(f"/duels/{duel['id']}/ready")
    soon = (datetime.now(UTC) + timedelta(seconds=1)).strftime("%F %T.%f")
    with database_of(embedded.env) as run:
        run("UPDATE duels_duel SET ready_by = ?, due_at = ? WHERE id = ?", soon, soon, UUID(duel["id"]).hex)
    ada.sees("paused, so that nobody waits for you")
    ada.button("Standings").click()
    ada.sees("Your points stay")
    stands("away")
    ada.sees("0 lost, 1 walkover, score 0")
    ada.sees("Ties go to the higher total score")
    host.call("DELETE", f"{path}/players/{ada.account.name}")
    ada.sees("been removed from this arena")
    expect(ada.button("Resume")).to_be_hidden()


def test_a_host_sees_a_whole_class_projects_it_removes_a_player_and_cancels(visitor, embedded):
    account = Account.registered(embedded.url, new_name("host"))
    host = visitor(account=account, timezone_id="Asia/Tokyo").open("/arenas/new")
    day = (datetime.now(UTC) + timedelta(days=3)).date()
    host.button("Later").click()
    host.fill(name=NAME, starts_at=f"{day}T18:00")
    assert host.axe_findings() == []
    host.button("Make the arena").click()
    host.sees("Nobody has joined yet")
    arena = account.get(f"/arenas/{host.path.removeprefix('/a/')}")
    assert arena["starts_at"] == f"{day}T09:00:00.000Z"
    names = [f"Pupil_{letter}" for letter in "ABCDEFGHJKMN"]
    for name in names:
        Account.guest(embedded.url).call("PUT", "/queue", arena=arena["id"], nickname=name)
    texts_of(host, ".standings .person").to_have_text(names)
    host.button(f"Remove {names.pop(0)}").click()
    host.button("Remove").click()
    texts_of(host, ".standings .person").to_have_text(names)
    assert host.axe_findings() == []

    host.link("Projector view").click()
    texts_of(host, ".projector .person").to_have_text(names)
    code = host.page.get_by_alt_text(re.compile("QR code"))
    wait_for(lambda: code.evaluate("image => image.naturalWidth"), "the QR code")
    wanted = BytesIO()
    segno.make_qr(arena["url"]).save(wanted, kind="svg", light="white", omitsize=True)
    assert httpx.get(embedded.url + code.get_attribute("src"), trust_env=False).content == wanted.getvalue()
    assert (host.axe_findings(), host.out_of_view(".projector :is(li, img, h1)")) == ([], [])
    for _ in range(20):
        Account.guest(embedded.url).call("PUT", "/queue", arena=arena["id"])
    texts_of(host, ".projector .presence").to_have_count(30)
    host.sees("The first 30 of 31 players")
    assert host.out_of_view(".projector :is(li, .presence)") == []

    host.go("/arenas").link(f"Open {NAME}").click()
    host.button("Cancel the arena").click()
    host.button("Cancel it").click()
    host.sees("This arena was cancelled")


def test_a_player_is_between_duels_and_is_offered_none_after_the_end(visitor, embedded):
    host, rival = Account.registered(embedded.url, new_name("host")), Account.guest(embedded.url)
    arena = host.post("/arenas", name="Club", minutes=30)
    ada, wall = visitor().open(f"/a/{arena['id']}"), visitor().open(f"/a/{arena['id']}/projector")
    join(ada, "Дима")
    ada.sees("Finding your next opponent")

    def rival_leaves_a_duel(meanwhile=lambda: None):
        rival.call("PUT", "/queue", arena=arena["id"])
        [duel] = paired(embedded, host, arena, 1)
        expect(ada.button("Ready")).to_be_visible()
        meanwhile()
        rival.post(f"/duels/{duel['id']}/resign")

    with wall.glimpses("Between duels"):
        rival_leaves_a_duel()
    ada.sees("Finding your next opponent")
    with ada.glimpses("That was your last duel here"):
        rival_leaves_a_duel(lambda: host.call("DELETE", f"/arenas/{arena['id']}"))
    assert ada.button("Next duel").count() == 0


# As Safari does, it refuses unless a tap or a key has just come.
LOCKS_AFTER_A_TAP = """
window.locks = { refused: 0, granted: 0 };
navigator.wakeLock.request = async () => {
  if (!["click", "pointerup", "keydown"].includes(window.event?.type)) throw (locks.refused++, new Error());
  return (locks.granted++, { released: false, release() {} });
};"""


def test_a_wake_lock_that_was_refused_is_asked_for_at_the_next_tap(visitor, embedded):
    arena = Account.registered(embedded.url, new_name("host")).post("/arenas", name="Club", minutes=5)
    wall = visitor()
    wall.page.add_init_script(LOCKS_AFTER_A_TAP)
    wall.open(f"/a/{arena['id']}/projector").sees("Club")
    for _ in range(2):
        wall.page.mouse.click(1, 400)
    assert wall.page.evaluate("locks") == {"refused": 1, "granted": 1}
