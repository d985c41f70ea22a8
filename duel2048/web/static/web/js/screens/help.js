/** @import { Config } from "../api/types" */
/** @import { Open } from "../router.js" */
/** @import { Child } from "../ui/dom.js" */
import { loadConfig } from "../api/config.js";
import { chip } from "../ui/board-view.js";
import { buttonRow, linkButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { section } from "../ui/lists.js";
import { modeName, rulesText, sizeName } from "../ui/rules.js";

const KEYS = {
  "← ↑ ↓ →": "Slide",
  "W A S D": "Slide",
  U: "Undo, in a solo game",
  "1 2 3 …": "Send an emoji, in a duel",
  B: "Screen readers: hear the board",
  T: "Screen readers: hear a duel’s time and scores",
};

/** @param {...Child} children */
const p = (...children) => h("p", {}, ...children);

/** @param {Config} config as `256 on 3×3, and 2048 on 4×4 to 8×8` */
function goals({ sizes }) {
  const all = Object.values(sizes);
  const phrases = [...new Set(all.map(({ goal }) => goal))].map((goal) => {
    const [first, ...rest] = all.filter((rules) => rules.goal === goal).map(({ size }) => sizeName(size));
    return `${goal} on ${[first, ...rest.slice(-1)].join(" to ")}`;
  });
  return phrases.join(", and ");
}

/** @type {Open} */
export async function helpScreen() {
  const config = await loadConfig();
  const keys = Object.entries(KEYS).map(([caps, use]) =>
    h("div", {}, h("dt", {}, ...caps.split(" ").map((cap) => h("kbd", {}, cap))), h("dd", {}, use)),
  );
  const modes = Object.entries(config.modes).map(([mode, rules]) =>
    h("div", {}, h("dt", {}, h("strong", {}, modeName(mode))), h("dd", {}, rulesText(rules))),
  );

  const content = h(
    "div",
    { class: "column help" },
    h("h1", {}, "How to play"),
    section(
      "Slide and merge",
      h(
        "div",
        { class: "example", role: "img", "aria-label": "Sliding 8, 8, 32 to the right gives 16, 32" },
        chip(8),
        chip(8),
        chip(32),
        icon("forward"),
        chip(16),
        chip(32),
      ),
      p(
        "Swipe or press an arrow key, and every tile slides that way. Two equal tiles that meet become one, and you score its value. Each move brings a new 2 or 4.",
      ),
      p("Build the goal tile to win, and keep going if you like. The game ends when nothing can move."),
      p(`Each size of board keeps its own game and leaderboards. The goal is ${goals(config)}.`),
      p(h("strong", {}, "A tip: "), "keep your biggest tile in one corner."),
    ),
    section(
      "Undo",
      p(
        `In a solo game you can take back up to ${config.undo_limit} moves in a row, until the game is over. An undo counts as a move, and making the same move again brings the same tile.`,
      ),
      p("One undo keeps a game off the No undo and Fewest moves leaderboards. It still counts for Score."),
    ),
    section(
      "Duels",
      p(
        "You and your opponent get the same tiles, with no undo. The first to build the goal wins. If nobody does in time, the higher score wins. A move counts if it reaches the server before the end.",
      ),
      h("dl", { class: "keys" }, ...modes),
      p(
        "If you get stuck, your score stands while they play on. Losing your connection forfeits nothing, but the clock keeps running. A Classic duel from Play online is rated when you are both registered, and each make at least 10 moves.",
      ),
      buttonRow(
        linkButton("Find a duel", "/duel", { tone: "primary", icon: "bolt" }),
        linkButton("Play solo", "/"),
      ),
    ),
    section(
      "The house and ghosts",
      p(
        "The house is the server, playing at one of five strengths. It gets your tiles, and knows no more than you of what comes next. Pick a strength under Duel, or when Play online finds nobody.",
      ),
      p(
        "A ghost repeats a game from a finished duel, on the same tiles and at the same pace. Press Race this on a duel’s replay, on the Duel score leaderboard, or on a past duel of your own.",
      ),
      p("These duels are practice: they change no rating, leaderboard or statistic."),
    ),
    section(
      "Reviewing a game",
      p(
        "Press Review under a result, or on a replay, to see your mistakes and try them again. A daily game has its review the next day.",
      ),
      p(
        "Accuracy is how close your slides were to the best ones, as a strong program sees them. Luck is how kind the new tiles were.",
      ),
    ),
    section(
      "The daily game",
      p(
        `Everyone gets the same tiles and one try, with no undo. Your score joins the day’s leaderboard when you get stuck, end the game, or the day ends at midnight (${config.time_zone.replaceAll("_", " ")}). Until then nobody can watch it.`,
      ),
      p("A move on each day keeps your streak going. The result that you share gives no tile away."),
      buttonRow(linkButton("Play today’s game", "/daily", { icon: "calendar" })),
    ),
    section(
      "Arenas",
      p(
        "Everyone with the link plays duel after duel until the arena’s clock runs out. Join at any time, and pause when you like. The most points win. A host can also run a round robin, a Swiss or a knockout.",
      ),
      linkButton("See the arenas", "/arenas"),
    ),
    section("Keys", h("dl", { class: "keys" }, ...keys)),
  );
  return { title: "How to play", content };
}
