/** @import { Config, LeaderboardRow, Page } from "../../api/types" */
/** @import { Topic } from "../../lib/topic.js" */
import { api } from "../../api/http.js";
import { h } from "../../ui/dom.js";
import { number } from "../../ui/format.js";
import { list, section } from "../../ui/lists.js";
import { livePart, whenLoaded } from "../../ui/live.js";
import { userLink } from "../../ui/people.js";
import { sizeName } from "../../ui/rules.js";
import { duelPitch } from "../lobby/pitch.js";

/**
 * Beside the board. A phone has room only for its two buttons.
 * @param {Config} config
 * @param {number} size
 * @param {Topic<void>} scored a game of the player's has entered the boards
 * @param {AbortSignal} signal
 */
export function sidebar(config, size, scored, signal) {
  const title = `Best this week on ${sizeName(size)}`;
  const leaders = leadersCard(title, `score?size=${size}&period=week`, scored, signal);
  return h("div", { class: "sidebar" }, duelPitch("h2", config).element, leaders);
}

/**
 * The top of a leaderboard, where there is room for it.
 * @param {string} title
 * @param {string} board with its query
 * @param {Topic<void>} scored when to read it again
 * @param {AbortSignal} signal
 */
export function leadersCard(title, board, scored, signal) {
  const read = () => api("GET", `/leaderboards/${board}&limit=5`);
  /** @param {Page<LeaderboardRow>} page */
  const draw = ({ results }) => [list(results.map(row), "No scores yet. Yours could be the first.")];
  const rows = whenLoaded(async (until) => {
    const part = await livePart({ read, draw }, until);
    scored.on(part.refresh, until);
    return part;
  }, signal);
  const leaders = section(title, rows);
  leaders.classList.add("roomy-only");
  return leaders;
}

/** @param {LeaderboardRow} row */
const row = ({ rank, user, value }) =>
  h(
    "li",
    {},
    h("span", { class: "rank", "data-rank": rank }, String(rank)),
    h("div", { class: "row-text" }, userLink(user)),
    h("b", {}, number(value)),
  );
