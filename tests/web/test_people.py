import re

from playwright.sync_api import expect

from tests.web.accounts import Account, new_name, no_hurry, start_duel
from tests.web.visitor import PHONE


def test_following_a_challenge_the_record_a_preference_and_a_block(visitor, embedded):
    me, friend = (Account.registered(embedded.url, new_name("W" * 23)) for _ in range(2))
    friend.post(f"/duels/{start_duel(me, friend)[0]['id']}/resign")
    ada = visitor(account=me, device=PHONE).open("/friends")
    ada.fill(username="nobody at all")
    ada.button("Follow").click()
    ada.sees("There is no player of that name")
    ada.fill(username=f" {embedded.url}/u/{friend.name.lower()}")
    ada.button("Follow").click()
    ada.sees(re.compile("Doesn.t follow you"))

    bob = visitor(account=friend).open(f"/u/{me.name}")
    expect(bob.stat("They won")).to_have_text("1")
    bob.button("Follow back").click()
    bob.sees("friends: you follow each other")
    ada.looks_again()
    expect(ada.page.locator(".presence")).to_have_text("Online")
    assert (ada.axe_findings(), ada.page_size()["width"]) == ([], 360)

    arena, rival = me.post("/arenas", name="Club", minutes=30, listed=True)["id"], Account.guest(embedded.url)
    duel = ada.waits_for(
        lambda: [player.call("PUT", "/queue", arena=arena) for player in (friend, rival)][1].get("duel"), "their duel"
    )
    no_hurry(embedded, duel)
    ada.looks_again()
    expect(ada.link(f"Watch {friend.name}")).to_have_attribute("href", f"/d/{duel['id']}")
    friend.post(f"/duels/{duel['id']}/resign"), me.call("DELETE", f"/arenas/{arena}")

    ada.go("/duel").button(f"Challenge {friend.name}").click()
    bob.sees("challenges you")

    ada.go("/friends").button("Nobody").click()
    ada.sees("Saved.")
    bob.button("Challenge").click()
    bob.sees("accepting challenges")

    bob.page.locator("main").get_by_role("button", name="Block").click()
    bob.page.locator("dialog").get_by_role("button", name="Block").click()
    bob.sees("You have blocked")
    expect(bob.page.locator("#summons")).to_be_empty()
    assert bob.axe_findings() == []
    bob.go("/friends").button(f"Unblock {me.name}").click()
    bob.waits_for(lambda: friend.get("/me/blocks")["results"] == [], "the block to go")
