// An arena's standings. A row keeps its element for as long as it reads the same, and slides to its new place.

/** @import { Arena, Page, Standing } from "../../api/types" */
/** @import { LiveArena } from "../../../../sdk/live-arena.js" */
import { isMe } from "../../api/account.js";
import { msUntil } from "../../api/clock.js";
import { api } from "../../api/http.js";
import { Present } from "../../api/present.js";
import { every } from "../../lib/timers.js";
import { button } from "../../ui/buttons.js";
import { confirmed } from "../../ui/dialogs.js";
import { animate, h } from "../../ui/dom.js";
import { count, number, playerName } from "../../ui/format.js";
import { rowText } from "../../ui/lists.js";
import { profilePath } from "../../ui/people.js";
import { inRounds } from "./formats.js";
import { CLASS_SIZE, keepRead } from "./parts.js";

const PAGE_SIZE = 100;
const SLIDE = { duration: 450, easing: "ease-in-out" };
const STATES = { waiting: "Waiting", playing: "Playing", away: "Paused" };
// A player looks at their result before they wait again.
const BETWEEN_DUELS_MS = 10_000;

/**
 * @param {LiveArena} live
 * @param {AbortSignal} signal
 * @param {{roomy: boolean}} look `roomy` is for a projector: a class's worth of rows, with nothing to press
 */
export function standings(live, signal, { roomy }) {
  const rows = h("ol", { class: "rows standings" });
  const empty = h("p", { class: "empty" }, "Nobody has joined yet.");
  const more = button("Show more", showMore, { tone: "quiet" });
  let asked = 0;
  /** The rows beyond the ten that events bring, as of a version. */
  let longer = { version: 0, results: /** @type {Standing[]} */ ([]) };
  const wanted = () => asked || (roomy || live.arena.players <= CLASS_SIZE ? CLASS_SIZE : 0);
  const needsLonger = () => wanted() > 0 && live.arena.players > live.top.length;

  async function read() {
    const now = { version: live.arena.version, results: /** @type {Standing[]} */ ([]) };
    /** @type {string | null} */
    let next = `/arenas/${live.arena.id}/standings?limit=${Math.min(wanted(), PAGE_SIZE)}`;
    while (needsLonger() && next && now.results.length < wanted()) {
      /** @type {Page<Standing>} */
      const page = await api("GET", next);
      now.results.push(...page.results);
      next = page.next;
    }
    return now;
  }

  function showMore() {
    asked += PAGE_SIZE;
    return present.refresh();
  }

  function draw() {
    const { me, players } = live.arena;
    const best = needsLonger() && longer.results.length ? longer.results : live.top;
    const shown = me && !roomy && !best.some(({ user }) => isMe(user)) ? [...best, me] : best;
    arrange(
      rows,
      shown.map((standing) => row(standing, live, roomy)),
    );
    const columns = shown.length > CLASS_SIZE / 2 ? 2 : 1;
    rows.classList.toggle("long", columns > 1);
    rows.style.setProperty("--rows", String(Math.ceil(shown.length / columns) || 1));
    empty.hidden = players > 0;
    more.hidden = roomy || players <= Math.max(wanted(), live.top.length);
  }

  const present = new Present(read, signal);
  present.follow({ take: (now) => ((longer = now), draw()) });
  keepRead(
    live,
    () => needsLonger() && longer.version !== live.arena.version,
    () => present.refresh(),
    signal,
  );
  live.changed.on(draw, signal);
  every(BETWEEN_DUELS_MS / 2, draw, signal);
  return h("div", { class: "part" }, rows, empty, more);
}

/** @type {(list: HTMLElement, fresh: HTMLLIElement[]) => void} */
function arrange(list, fresh) {
  const old = new Map([...list.querySelectorAll("li")].map((item) => [item.dataset.player, item]));
  const places = new Map([...old].map(([player, item]) => [player, [item.offsetLeft, item.offsetTop]]));
  const focused = [...old.values()].find((item) => item.contains(document.activeElement))?.dataset.player;
  const items = fresh.map(
    (item) => [old.get(item.dataset.player)].find((kept) => kept?.isEqualNode(item)) ?? item,
  );
  for (const item of old.values()) if (!items.includes(item)) item.remove();
  for (const [index, item] of items.entries())
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
  while (list.children.length > items.length) list.lastElementChild?.remove();
  for (const item of items) {
    const [left, top] = places.get(item.dataset.player) ?? [item.offsetLeft, item.offsetTop];
    const [across, down] = [left - item.offsetLeft, top - item.offsetTop];
    if (across || down) animate(item, { translate: [`${across}px ${down}px`, "0 0"] }, SLIDE);
    if (item.dataset.player === focused && !item.contains(document.activeElement))
      item.querySelector("a")?.focus({ preventScroll: true });
  }
}

/** @type {(standing: Standing, live: LiveArena, roomy: boolean) => HTMLLIElement} */
function row(standing, live, roomy) {
  const { rank, user, points, streak } = standing;
  const name = playerName(standing);
  const person = h(
    "span",
    { class: "person" },
    user.username && !roomy ? h("a", { href: profilePath(user) }, name) : h("span", {}, name),
  );
  const state = standing.next ? nextOf(standing) : stateOf(standing);
  const presence =
    live.isOpen || standing.state === "playing"
      ? h("span", { class: "presence", "data-state": STATES[standing.state] }, state)
      : null;
  const before = inRounds(live.arena) && !live.arena.round;
  const mayRemove = !roomy && isMe(live.arena.host);
  return h(
    "li",
    { class: isMe(user) && !roomy && "mine", "data-player": user.id },
    h("span", { class: "rank", "data-rank": points > 0 && rank }, number(rank)),
    rowText(
      person,
      h(
        "span",
        {},
        presence,
        !before && h("span", { class: "tally" }, presence && " · ", recordOf(standing, live.arena)),
      ),
    ),
    streak && h("span", { role: "img", "aria-label": "On a streak" }, "🔥"),
    !before && h("b", { class: "points", title: count(points, "point") }, number(points)),
    mayRemove &&
      button(`Remove ${name}`, () => remove(standing, live), {
        tone: "quiet",
        icon: "cross",
        iconOnly: true,
      }),
  );
}

/** @param {Standing} standing */
const stateOf = ({ state, last_duel_at }) =>
  state === "away" && last_duel_at && -msUntil(last_duel_at) < BETWEEN_DUELS_MS
    ? "Between duels"
    : STATES[state];

/** @param {Standing} standing one in a tournament */
function nextOf({ next, state, seed }) {
  if (next?.opponent) {
    const verb = { playing: "Playing", waiting: "Waiting for", away: "Due to meet" }[state];
    return `${verb} ${playerName({ user: next.opponent, nickname: next.nickname })}`;
  }
  if (next?.step === "wait") return seed ? "Done with this round" : state === "away" ? "Not here" : "Here";
  return next?.step === "bye" ? "Has a bye" : "Out";
}

/** @type {(standing: Standing, arena: Arena) => string} It ends with what breaks a tie. */
const recordOf = ({ wins, draws, losses, walkovers, byes, tiebreak, score }, { format }) =>
  [
    `${wins} won`,
    draws && `${draws} drawn`,
    `${losses} lost`,
    walkovers && count(walkovers, "walkover"),
    byes && count(byes, "bye"),
    tiebreak && format === "swiss" && `opponents’ points ${tiebreak}`,
    tiebreak && format === "round_robin" && `${tiebreak} among those tied`,
    `score ${number(score)}`,
  ]
    .filter(Boolean)
    .join(", ");

/** @type {(standing: Standing, live: LiveArena) => Promise<void>} */
async function remove(standing, live) {
  const consequence = "They can’t come back to this arena. Their opponents keep their points.";
  if (await confirmed(`Remove ${playerName(standing)}?`, consequence, "Remove"))
    await live.remove(standing.user.id);
}
