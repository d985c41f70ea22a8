/** @import { IconName } from "../ui/icons.js" */
import { session } from "../api/session.js";
import { navigated } from "../router.js";
import { linkButton } from "../ui/buttons.js";
import { byId, fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { avatar, profilePath } from "../ui/people.js";

/** @type {[label: string, path: string, icon: IconName, covers: RegExp][]} */
const TABS = [
  ["Solo", "/", "tiles", /^\/$/],
  ["Duel", "/duel", "bolt", /^\/(duel|queue|i\/|d\/)/],
  ["Leaders", "/leaderboards", "podium", /^\/leaderboards/],
  ["How to play", "/help", "help", /^\/help/],
];

export function startMasthead() {
  navigated.on(drawTabs);
  session.changed.on(drawUser);
  drawUser();
}

function drawTabs() {
  const links = TABS.map(([label, href, picture, covers]) =>
    h("a", { href, "aria-current": covers.test(location.pathname) && "page" }, icon(picture), label),
  );
  fill(byId("tabs"), ...links);
}

function drawUser() {
  const { user } = session;
  const profile =
    user?.username &&
    h(
      "a",
      { class: "me", href: profilePath(user.username), "aria-label": `Your profile, ${user.username}` },
      !user.guest && h("span", { class: "my-name" }, user.username),
      avatar(user),
    );
  fill(byId("whoami"), (!user || user.guest) && linkButton("Log in", "/login", { tone: "quiet" }), profile);
}
