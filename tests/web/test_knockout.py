"""A knockout from the host's form to its champion, with every step taken in a browser."""

import pytest
from playwright.sync_api import expect

from duel2048.engine.board import DIRECTIONS
from duel2048.engine.duel import FEWEST_MOVES
from tests.web.accounts import Account
from tests.web.arenas import join, paired, start, texts_of
from tests.web.visitor import PHONE


def make_the_moves(player):
    def one_more_turn():
        player.waits_until_connected()
        player.press(*DIRECTIONS)
        return player.account.latest_duel()["game"]["moves"] >= FEWEST_MOVES

    while not one_more_turn():
        pass


@pytest.mark.postgres
@pytest.mark.timeout(900)
def test_five_browsers_play_a_knockout(visitor, make_cluster):
    cluster = make_cluster(servers=1, private=True, env={"DUEL2048_DUEL_SECONDS": "900"})
    teacher = Account.registered(cluster.url, "teacher")
    host = visitor(cluster.url, account=teacher).open("/arenas/new")
    host.fill(name="The cup")
    host.button("Knockout").click()
    host.button("Make the arena").click()
    host.sees("It needs two players to start")
    arena = teacher.get(f"/arenas/{host.path.removeprefix('/a/')}")
    names = ["Ann", "José", "Дима", "O'Neil", "王芳"]
    players = ann, jose, dima, oneil, fang = [visitor(cluster.url, device=PHONE) for _ in names]
    for player, name in zip(players, names, strict=True):
        join(player.open(f"/j/{arena['code']}"), name)
        player.sees("Stay here for the start")
    texts_of(host, ".standings .person").to_have_text(names)
    host.button("Start now").click()
    host.button("Start").click()

    def play(*pairs):
        """The first of each pair wins. Nobody presses anything between a result and their next duel."""
        paired(cluster, teacher, arena, len(pairs))
        start([player for pair in pairs for player in pair])
        for winner, loser in pairs:
            make_the_moves(winner), make_the_moves(loser)
            loser.button("Resign").click()
            with loser.glimpses("You lose"):
                loser.page.get_by_role("dialog").get_by_role("button", name="Resign").click()

    paired(cluster, teacher, arena, 1)
    ann.sees("You have a bye in this round")
    texts_of(ann, ".bracket h3").to_have_text(["Quarter-finals", "Semi-finals", "Final"])
    assert (ann.axe_findings(), ann.page_size()["width"]) == ([], 360)
    host.link("Projector view").click()
    play((fang, oneil))
    oneil.sees("Stay to see who wins")
    play((fang, ann), (jose, dima))
    expect(host.page.get_by_role("timer")).to_have_text("Final")
    assert (host.axe_findings(), host.out_of_view(".pairing-side")) == ([], [])
    play((fang, jose))

    rows = teacher.get(f"/arenas/{arena['id']}/standings")["results"]
    placed = [row["nickname"] for row in rows]
    assert (placed[:2], placed[4], [row["wins"] for row in rows]) == (["王芳", "José"], "O'Neil", [3, 1, 0, 0, 0])
    for screen in host, *players:
        texts_of(screen, ".podium strong").to_have_text(placed[:3])
        texts_of(screen, ".bracket > :last-child .pairing-side").to_have_text(["2Josélost", "5王芳won"])
    fang.sees("You came no. 1")
