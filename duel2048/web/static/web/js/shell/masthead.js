/** @import { IconName } from "../ui/icons.js" */
import { session } from "../api/session.js";
import { navigated } from "../router.js";
import { linkButton } from "../ui/buttons.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { andBack, avatar, profilePath } from "../ui/people.js";

/** @type {[label: string, path: string, icon: IconName, covers: RegExp][]} */
const TABS = [
  ["Solo", "/", "tiles", /^\/$/],
  ["Daily", "/daily", "calendar", /^\/daily/],
  ["Duel", "/duel", "bolt", /^\/(duel|queue|friends|arenas|a\/|i\/|d\/)/],
  ["Leaders", "/leaderboards", "podium", /^\/leaderboards/],
  ["Help", "/help", "help", /^\/help/],
];

const waiting = h("b", { class: "count", role: "img", hidden: true });

export function startMasthead() {
  navigated.on(drawTabs);
  navigated.on(drawUser);
  session.changed.on(drawUser);
}

/** @param {number} count of what waits for an answer */
export function countInTabs(count) {
  waiting.hidden = !count;
  setText(waiting, String(count));
  waiting.ariaLabel = `, ${count} waiting`;
}

function drawTabs() {
  const links = TABS.map(([label, href, picture, covers]) =>
    h(
      "a",
      { href, "aria-current": covers.test(location.pathname) && "page" },
      icon(picture),
      h("span", {}, label),
      href === "/duel" && waiting,
    ),
  );
  fill(byId("tabs"), ...links);
}

function drawUser() {
  const { user } = session;
  const profile =
    user?.username &&
    h(
      "a",
      { class: "me", href: profilePath(user), "aria-label": `Your profile, ${user.username}` },
      !user.guest && h("span", { class: "my-name" }, user.username),
      avatar(user),
    );
  fill(
    byId("whoami"),
    (!user || user.guest) && linkButton("Log in", andBack("/login"), { tone: "quiet" }),
    profile,
  );
}
