"""Steps that the browser's tests of arenas and tournaments share."""

from playwright.sync_api import expect

from duel2048.engine.board import DIRECTIONS
from duel2048.engine.duel import FEWEST_MOVES
from tests.web.accounts import no_hurry
from tools.stack import wait_for


def join(player, nickname, label="Join"):
    if nickname:
        player.fill(nickname=nickname)
    player.button(label).click()


def texts_of(player, selector):
    return expect(player.page.locator(selector))


def paired(deployment, host, arena, count):
    """So many new duels. Each is made to wait as soon as it exists, however far behind the browsers are."""
    duels = {}

    def all_found():
        for duel in host.get(f"/arenas/{arena['id']}/duels?live=true")["results"]:
            if duels.setdefault(duel["id"], duel) is duel:
                no_hurry(deployment, duel)
        return len(duels) == count

    wait_for(all_found, "the pairing", timeout=120)
    return list(duels.values())


def start(players):
    for player in players:
        player.button("Ready").click()
    for player in players:
        player.waits_for_the_start()


def play_round(deployment, host, arena, accounts):
    """Through the API, by players who have no browser. Of each pair, the one who is first in `accounts` wins."""
    for account in accounts:
        account.call("PUT", "/queue", arena=arena["id"])
    duels = paired(deployment, host, arena, len(accounts) // 2)
    pairs = [
        (duel, [each for each in accounts if each.name in {side["user"]["username"] for side in duel["players"]}])
        for duel in duels
    ]
    for duel, pair in pairs:
        for account in pair:
            account.post(f"/duels/{duel['id']}/ready")
    for duel, pair in pairs:
        for account in pair:
            game = account.game_once_started(duel)
            while game["moves"] < FEWEST_MOVES:
                game = account.play(game, DIRECTIONS * 3)
        pair[1].post(f"/duels/{duel['id']}/resign")
