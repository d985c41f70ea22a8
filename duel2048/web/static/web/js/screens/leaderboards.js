/** @import { Config, LeaderboardRow } from "../api/types" */
/** @import { Open } from "../router.js" */
import { isMe } from "../api/account.js";
import { loadConfig } from "../api/config.js";
import { session } from "../api/session.js";
import { amendAddress } from "../router.js";
import { linkButton } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { ago, number } from "../ui/format.js";
import { list, rowText } from "../ui/lists.js";
import { liveList, whenLoaded } from "../ui/live.js";
import { userLink } from "../ui/people.js";
import { chosenMode, chosenSize, modeName, modeOptions, sizeName, sizeOptions } from "../ui/rules.js";
import { yesterday } from "./daily/days.js";
import { raceButton } from "./house/buttons.js";
import { reportButton } from "./report.js";

/** Each filter's values and their labels. The first is its default. */
const FILTERS = {
  board: {
    score: "Score",
    "score-no-undo": "No undo",
    "fewest-moves": "Fewest moves",
    "duel-score": "Duel score",
    rating: "Rating",
    daily: "Daily",
  },
  period: { all: "All time", week: "This week", day: "Today" },
  day: { today: "Today", yesterday: "Yesterday" },
  players: { humans: "Humans", bots: "Bots" },
  show: { top: "Top", me: "Around me" },
};

/** @type {(chosen: Record<string, string>, config: Config) => string} */
function describe({ board, size, mode }, config) {
  /** @type {Record<string, string>} */
  const about = {
    score: `Each player’s highest score in a solo game on ${sizeName(size)}.`,
    "score-no-undo": `The highest solo scores on ${sizeName(size)} made without an undo.`,
    "fewest-moves": `The fewest moves to ${config.sizes[size].goal} on ${sizeName(size)}, without an undo.`,
    "duel-score": `The highest scores in ${modeName(mode)} duels found with Play online. Race any of them as a ghost.`,
    daily: "Daily games, as they end. They can be watched once their day (UTC) is over.",
    rating: "Registered players, once they have played five rated duels. Only Classic is rated.",
  };
  return about[board];
}

/** @param {string} board the filter that divides it, if one does */
const divisionOf = (board) =>
  ["rating", "daily"].includes(board) ? null : board === "duel-score" ? "mode" : "size";

/** @type {Open} */
export async function leaderboardsScreen({ query, signal }) {
  const config = await loadConfig();
  const options = Object.entries({ ...FILTERS, size: sizeOptions(config), mode: modeOptions(config) });
  /** @type {Record<string, string>} */
  const chosen = { size: String(chosenSize(config)), mode: chosenMode(config) };
  for (const [name, labels] of options) {
    const values = Object.keys(labels);
    chosen[name] = values.find((value) => value === query.get(name)) ?? chosen[name] ?? values[0];
  }
  const [board, period, day, players, show, size, mode] = options.map(([name, labels]) =>
    choice(name, labels, chosen[name]),
  );
  const [about, rows] = [h("p", { class: "soft" }), h("div")];
  let showing = new AbortController();
  const until = () => AbortSignal.any([signal, showing.signal]);

  /** @param {HTMLElement} board */
  function display(board) {
    period.disabled = chosen.board === "rating";
    period.hidden = chosen.board === "daily";
    day.hidden = !period.hidden;
    for (const filter of [size, mode]) filter.hidden = filter.name !== divisionOf(chosen.board);
    about.textContent = describe(chosen, config);
    fill(rows, board);
  }

  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    chosen[target.name] = target.value;
    amendAddress(`?${new URLSearchParams(chosen)}`);
    showing.abort();
    showing = new AbortController();
    display(whenLoaded((signal) => openBoard(chosen, config, signal), until()));
  }

  display((await openBoard(chosen, config, until())).element);
  const filters = h("div", { class: "filters", onchange }, board, size, mode, period, day, players, show);
  const content = h(
    "div",
    { class: "column" },
    h("h1", {}, "Leaderboards"),
    filters,
    h("section", { class: "card" }, about, rows),
  );
  return { title: "Leaderboards", content };
}

/** @type {(chosen: Record<string, string>, config: Config, signal: AbortSignal) => Promise<{element: HTMLElement}>} */
async function openBoard(chosen, config, signal) {
  const { board, period, day, players, show, mode } = chosen;
  const query = new URLSearchParams({ players, limit: "25" });
  if (board !== "rating" && board !== "daily") query.set("period", period);
  if (board === "daily" && day === "yesterday") query.set("date", yesterday());
  const division = divisionOf(board);
  if (division) query.set(division, chosen[division]);
  const whenEmpty = show === "me" ? "You aren’t on this board yet." : "Nobody is on this board yet.";
  if (show === "me") {
    if (!session.user?.username) return { element: list([], whenEmpty) };
    query.set("around", session.user.username);
    query.set("limit", "7");
  }
  const offers = {
    replays: board !== "daily" || day !== "today",
    ghostSize: board === "duel-score" ? config.modes[mode].size : null,
  };
  /** @param {LeaderboardRow} entry */
  const row = (entry) => boardRow(entry, offers);
  const rows = await liveList({ path: `/leaderboards/${board}?${query}`, row, whenEmpty }, signal);
  if (show === "me")
    requestAnimationFrame(() => rows.element.querySelector(".mine")?.scrollIntoView({ block: "nearest" }));
  return rows;
}

/** @type {(name: string, options: Record<string, string>, chosen: string) => HTMLFieldSetElement} */
function choice(name, options, chosen) {
  const radios = Object.entries(options).map(([value, label]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), label),
  );
  return h("fieldset", { class: "choice", name, "aria-label": name }, ...radios);
}

/**
 * @param {LeaderboardRow} row
 * @param {{replays: boolean, ghostSize: number | null}} offers whether its game can be watched, and raced
 */
function boardRow({ rank, user, value, game, achieved_at }, { replays, ghostSize }) {
  const watch =
    replays &&
    game &&
    linkButton(`Watch ${user.username}’s game`, `/g/${game}`, {
      tone: "quiet",
      icon: "play",
      iconOnly: true,
    });
  return h(
    "li",
    { class: isMe(user) && "mine" },
    h("span", { class: "rank", "data-rank": rank }, number(rank)),
    rowText(userLink(user), ago(achieved_at)),
    h("b", {}, number(value)),
    h(
      "div",
      { class: "row-actions" },
      game && ghostSize !== null && raceButton(game, ghostSize, `${user.username}’s`),
      watch,
      reportButton(user, game) ?? h("span", { class: "badge" }, "you"),
    ),
  );
}
