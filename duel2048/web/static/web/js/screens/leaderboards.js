/** @import { Config, LeaderboardRow } from "../api/types" */
/** @import { Open } from "../router.js" */
import { isMe } from "../api/account.js";
import { loadConfig } from "../api/config.js";
import { session } from "../api/session.js";
import { amendAddress } from "../router.js";
import { button, enable, linkButton } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { ago, count, number } from "../ui/format.js";
import { list, rowText } from "../ui/lists.js";
import { liveList, whenLoaded } from "../ui/live.js";
import { userLink } from "../ui/people.js";
import { chosenMode, chosenSize, modeName, modeOptions, sizeName, sizeOptions } from "../ui/rules.js";
import { firstDay, isDay, periodName, today } from "./daily/days.js";
import { raceButton } from "./house/buttons.js";
import { reportButton } from "./report.js";

/** Each filter's values and their labels. The first is its default. */
const FILTERS = {
  board: {
    "score-no-undo": "No undo",
    score: "Score",
    "fewest-moves": "Fewest moves",
    "duel-score": "Duel score",
    rating: "Rating",
    daily: "Daily",
  },
  period: { all: "All time", month: "Month", week: "Week", day: "Day" },
  players: { humans: "Humans", bots: "Bots" },
  show: { top: "Top", me: "Around me" },
};

/** @type {Record<string, {present: string, past: string}>} */
const WHEN_EMPTY = {
  top: { present: "Nobody is on this board yet.", past: "Nobody was on this board." },
  me: { present: "You aren’t on this board yet.", past: "You weren’t on this board." },
};

/** @type {(chosen: Record<string, string>, config: Config) => string} */
function describe({ board, size, mode }, config) {
  /** @type {Record<string, string>} */
  const about = {
    score: `Each player’s highest score in a solo game on ${sizeName(size)}.`,
    "score-no-undo": `The highest solo scores on ${sizeName(size)} made without an undo.`,
    "fewest-moves": `The fewest moves to ${config.sizes[size].goal} on ${sizeName(size)}, without an undo.`,
    "duel-score": `The highest scores in ${modeName(mode)} duels found with Play online. Race any of them as a ghost.`,
    daily: "Daily games, as they end. They can be watched once their day is over.",
    rating: "Registered players, once they have played five rated duels. Only Classic is rated.",
  };
  return about[board];
}

/** @param {string} board the filter that divides it, if one does */
const divisionOf = (board) =>
  ["rating", "daily"].includes(board) ? null : board === "duel-score" ? "mode" : "size";

/** @param {Record<string, string>} chosen */
const periodOf = ({ board, period }) => (board === "rating" ? "all" : board === "daily" ? "day" : period);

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
  const date = query.get("date") ?? "";
  if (isDay(date)) chosen.date = date;
  const [board, period, players, show, size, mode] = options.map(([name, labels]) =>
    choice(name, labels, chosen[name]),
  );
  const [about, rows] = [h("p", { class: "soft" }), h("div")];
  const calendar = periodSteps(chosen, config, reload);
  let showing = new AbortController();
  const until = () => AbortSignal.any([signal, showing.signal]);

  /** @param {HTMLElement} board */
  function display(board) {
    period.disabled = chosen.board === "rating";
    period.hidden = chosen.board === "daily";
    calendar.draw();
    for (const filter of [size, mode]) filter.hidden = filter.name !== divisionOf(chosen.board);
    about.textContent = describe(chosen, config);
    fill(rows, board);
  }

  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    chosen[target.name] = target.value;
    reload();
  }

  function reload() {
    amendAddress(`?${new URLSearchParams(chosen)}`);
    showing.abort();
    showing = new AbortController();
    display(whenLoaded((signal) => openBoard(chosen, config, signal), until()));
  }

  display((await openBoard(chosen, config, until())).element);
  const filters = h("div", { class: "filters", onchange }, board, size, mode, period, players, show);
  const content = h(
    "div",
    { class: "column" },
    h("h1", {}, "Leaderboards"),
    filters,
    h("section", { class: "card" }, calendar.element, about, rows),
  );
  return { title: "Leaderboards", content };
}

/**
 * The way back through past days, weeks or months. With no `date` chosen, the board is the present one.
 * @param {Record<string, string>} chosen
 * @param {Config} config
 * @param {() => void} changed
 */
function periodSteps(chosen, config, changed) {
  const name = h("h2", { "aria-live": "polite" });
  const earlier = button("Earlier", () => step(-1), { icon: "back", iconOnly: true });
  const later = button("Later", () => step(1), { icon: "forward", iconOnly: true });
  const element = h("div", { class: "period-steps" }, earlier, name, later);
  const shown = () => chosen.date ?? today(config.time_zone);

  /** @param {number} by */
  function step(by) {
    chosen.date = firstDay(periodOf(chosen), shown(), by);
    if (!isPast(chosen, config)) delete chosen.date;
    changed();
  }

  function draw() {
    element.hidden = periodOf(chosen) === "all";
    if (element.hidden) return;
    name.textContent = periodName(periodOf(chosen), shown());
    enable(later, isPast(chosen, config));
  }
  return { element, draw };
}

/** @type {(chosen: Record<string, string>, config: Config) => boolean} */
const isPast = (chosen, config) =>
  Boolean(chosen.date) && chosen.date < firstDay(periodOf(chosen), today(config.time_zone));

/** @type {(chosen: Record<string, string>, config: Config, signal: AbortSignal) => Promise<{element: HTMLElement}>} */
async function openBoard(chosen, config, signal) {
  const { board, players, show, mode, date } = chosen;
  const query = new URLSearchParams({ players, limit: "25", period: periodOf(chosen) });
  const isDated = Boolean(date) && periodOf(chosen) !== "all";
  const isOver = isDated && isPast(chosen, config);
  if (isDated) query.set("date", date);
  const division = divisionOf(board);
  if (division) query.set(division, chosen[division]);
  const whenEmpty = WHEN_EMPTY[show][isOver ? "past" : "present"];
  if (show === "me") {
    if (!session.user?.username) return { element: list([], whenEmpty) };
    query.set("around", session.user.username);
    query.set("limit", "7");
  }
  const offers = {
    replays: board !== "daily" || isOver,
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
function boardRow({ rank, user, value, game, achieved_at, undos }, { replays, ghostSize }) {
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
    rowText(userLink(user), ago(achieved_at) + (undos === null ? "" : ` · ${count(undos, "undo")}`)),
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
