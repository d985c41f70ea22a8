/** @import { Game, LeaderboardRow, Page, Profile } from "../../api/types" */
/** @import { Open } from "../../router.js" */
/** @import { Standing } from "./table.js" */
import { ensurePlayer, isMe } from "../../api/account.js";
import { msUntil } from "../../api/clock.js";
import { loadConfig } from "../../api/config.js";
import { api } from "../../api/http.js";
import { Present } from "../../api/present.js";
import { LiveGame } from "../../game/live-game.js";
import { every } from "../../lib/timers.js";
import { Topic } from "../../lib/topic.js";
import { refresh } from "../../router.js";
import { h } from "../../ui/dom.js";
import { leadersCard } from "../solo/sidebar.js";
import { dailyTable } from "./table.js";

const MIDNIGHT_CHECK_MS = 2000;
// Others' games end with no event here, and move the rank.
const POLL_MS = 30_000;

/** @type {Open} */
export async function dailyScreen({ signal }) {
  await Promise.all([ensurePlayer(), loadConfig()]); // the latter tells the time
  const present = new Present(read, signal);
  /** @type {Game} */
  const first = await api("POST", "/games", { daily: true });
  const day = /** @type {string} */ (first.daily);
  let standing = await standingOf(first);
  const live = new LiveGame(first, signal);
  const table = dailyTable(live, day, () => standing, signal);
  /** @type {Topic<void>} */
  const ranked = new Topic();

  /** @returns {Promise<[Game, Standing]>} */
  async function read() {
    const game = await api("GET", `/games/${first.id}`);
    return [game, await standingOf(game)];
  }

  present.follow({
    take([game, now]) {
      standing = now;
      live.catchUp(game);
      table.draw();
      ranked.emit();
    },
    on: { game_changed: ({ game }) => live.adopt(game) },
    pollMs: POLL_MS,
    refused: refresh,
  });

  let stage = stageOf(first);
  live.changed.on(() => {
    if (stage !== stageOf(live.game)) present.refresh();
    stage = stageOf(live.game);
  }, signal);
  every(
    MIDNIGHT_CHECK_MS,
    () => msUntil(first.day_ends_at) <= 0 && !standing.dayIsOver && present.refresh(),
    signal,
  );

  const leaders = leadersCard("The day’s best", `daily?date=${day}`, ranked, signal);
  return {
    title: "Daily game",
    content: h("div", { class: "solo daily" }, table.element, h("div", { class: "sidebar" }, leaders)),
    layout: "play",
  };
}

/** @param {Game} game the streak or the rank changes with this */
const stageOf = ({ status, moves }) => (status === "finished" ? "over" : moves ? "begun" : "new");

/** @type {(game: Game) => Promise<Standing>} */
async function standingOf({ status, daily, seed }) {
  /** @type {Profile} */
  const { username, bot, stats } = await api("GET", "/me");
  const query = new URLSearchParams({ around: username ?? "", players: bot ? "bots" : "humans", limit: "1" });
  /** @type {Page<LeaderboardRow> | false} */
  const page = status === "finished" && (await api("GET", `/leaderboards/daily?date=${daily}&${query}`));
  const row = page ? page.results.find(({ user }) => isMe(user)) : undefined;
  return { streak: stats.daily_streak, rank: row?.rank, dayIsOver: Boolean(seed) };
}
