// Another player's games, as far as anyone may see them: those that are on a leaderboard.

/** @import { Config, LeaderboardRow, Page, Profile } from "../../api/types" */
import { api } from "../../api/http.js";
import { linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { ago, count, number } from "../../ui/format.js";
import { list, rowText, section } from "../../ui/lists.js";
import { livePart } from "../../ui/live.js";
import { modeName, sizeName } from "../../ui/rules.js";

/** @typedef {[board: string, label: string, unit: string]} Board with what its value counts */

/**
 * @param {Profile} profile
 * @param {Config} config
 * @param {AbortSignal} signal
 */
export async function records(profile, config, signal) {
  const read = () => Promise.all(boardsOf(profile, config).map((board) => rowsOn(board, profile)));
  /** @param {HTMLLIElement[][]} rows */
  const draw = (rows) => [list(rows.flat(), "None on a leaderboard yet.")];
  return [section("Best games", (await livePart({ read, draw }, signal)).element)];
}

/** @type {(profile: Profile, config: Config) => Board[]} Those that the player can be on. */
function boardsOf({ stats }, { sizes, modes }) {
  /** @type {Board[]} */
  const boards = [];
  for (const [size, { games, wins }] of Object.entries(stats.sizes)) {
    const [name, goal] = [sizeName(size), sizes[size].goal];
    if (games) boards.push([`score?size=${size}`, `Best ${name} game`, "point"]);
    if (games) boards.push([`score-no-undo?size=${size}`, `Best ${name} without undo`, "point"]);
    if (wins) boards.push([`fewest-moves?size=${size}`, `Shortest way to ${goal} on ${name}`, "move"]);
  }
  for (const mode of stats.duels ? Object.keys(modes) : []) {
    boards.push([`duel-score?mode=${mode}`, `Best ${modeName(mode)} duel`, "point"]);
  }
  return boards;
}

/** @type {(board: Board, profile: Profile) => Promise<HTMLLIElement[]>} */
async function rowsOn([board, label, unit], { id, username, bot }) {
  const query = new URLSearchParams({ around: username ?? "", players: bot ? "bots" : "humans", limit: "1" });
  /** @type {Page<LeaderboardRow>} */
  const { results } = await api("GET", `/leaderboards/${board}&${query}`);
  return results
    .filter((row) => row.user.id === id)
    .map(({ rank, value, game, achieved_at }) =>
      h(
        "li",
        {},
        rowText(label, `${count(value, unit)} · no. ${number(rank)} · ${ago(achieved_at)}`),
        linkButton("Replay", `/g/${game}`),
      ),
    );
}
