"""A player is told what moderators did, and can appeal."""

from playwright.sync_api import expect

from tests.web.accounts import PASSWORD, Account, new_name


def moderator(server):
    account = Account.registered(server.url, new_name("mona"))
    account.change(server, is_staff=True, is_superuser=True)
    return account


def appeal(visitor, text):
    visitor.button("Appeal").click()
    visitor.page.get_by_label("Why is the decision wrong?").fill(text)
    visitor.button("Send an appeal").click()
    visitor.sees("Your appeal is with the moderators.")
    expect(visitor.button("Appeal")).to_have_count(0)


def test_a_hidden_game_is_told_of_looks_hidden_and_is_appealed(visitor, embedded):
    mo, me = moderator(embedded), Account.guest(embedded.url)
    game = me.play(me.post("/games"), ["left", "down", "right", "down"])
    me.post(f"/games/{game['id']}/end")
    ada = visitor(account=me).open("/")
    ada.waits_until_connected()
    mo.post("/moderation/acts", act="hide", target=game["id"], reason="Too fast.", message="<b>No hand</b> did this.")
    ada.sees("A game is hidden")
    ada.link("Read").click()
    ada.sees("<b>No hand</b> did this.")
    assert ada.axe_findings() == []
    appeal(ada, "Mine did.")
    assert [case["reason"] for case in mo.get(f"/moderation/cases?player={me.name}")["results"]] == ["Mine did."]
    ada.link("See the game").click()
    ada.sees("A moderator has hidden your game")
    ada.open("/games")
    expect(ada.page.locator(".rows .badge")).to_have_text("hidden")
    expect(ada.link("Read")).to_have_count(0)


def test_a_banned_player_logs_in_and_appeals_and_the_browsers_guest_is_kept(visitor, embedded):
    mo, me, guest = moderator(embedded), Account.registered(embedded.url, new_name("ada")), Account.guest(embedded.url)
    mo.post("/moderation/acts", act="ban", target=me.session["user"]["id"], reason="Luck.", message="You saw ahead.")
    ada = visitor(account=guest).open("/login")
    ada.fill(username=me.name, password=PASSWORD)
    ada.button("Log in").click()
    ada.sees("You saw ahead.")
    appeal(ada, "I was lucky.")
    ada.button("Log out").click()
    expect(ada.link(f"Your profile, {guest.name}")).to_be_visible()
