/** @import { Game, Profile } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { ensurePlayer } from "../../api/account.js";
import { hasCode } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { Present } from "../../api/present.js";
import { LiveGame } from "../../game/live-game.js";
import { Topic } from "../../lib/topic.js";
import { amendAddress } from "../../router.js";
import { fill, h } from "../../ui/dom.js";
import { holdTaps } from "../../ui/taps.js";
import { replace, resumeOrStart, whatBecameOf } from "./games.js";
import { sidebar } from "./sidebar.js";
import { soloTable } from "./table.js";

/** @type {Open} */
export async function soloScreen({ query, signal }) {
  const me = await ensurePlayer();
  const chosen = query.get("game");
  /** @returns {Promise<Profile>} */
  const readProfile = () => api("GET", "/me");
  const present = new Present(() => Promise.all([whatBecameOf(live.game), readProfile()]), signal);
  const [first, profile] = await Promise.all([
    chosen ? resumable(chosen, me.id) : resumeOrStart(),
    readProfile(),
  ]);
  if (!first) return { redirect: "/" };

  const stage = h("div", { class: "stage" });
  /** @type {Topic<void>} */
  const scored = new Topic();
  let best = profile.stats.best_score;
  let sitting = new AbortController();
  let { live, table } = sitDown(first);

  /** @param {Game} game */
  function sitDown(game) {
    const until = AbortSignal.any([signal, sitting.signal]);
    const live = new LiveGame(game, until);
    const table = soloTable(live, { best: () => best, startOver }, until);
    let standing = standingOf(game);
    live.changed.on(() => {
      if (standing === standingOf(live.game)) return;
      standing = standingOf(live.game);
      scored.emit();
      present.refresh();
    }, until);
    fill(stage, table.element);
    return { live, table };
  }

  async function startOver() {
    switchTo(await replace(live.game));
  }

  /** @param {Game} game */
  function switchTo(game) {
    if (game.id === live.game.id || signal.aborted) return;
    best = Math.max(best, live.game.score);
    sitting.abort();
    sitting = new AbortController();
    ({ live, table } = sitDown(game));
    holdTaps(stage);
    if (chosen) amendAddress("/");
    /** @type {HTMLElement | null} */ (
      stage.querySelector(".epilogue .primary") ?? stage.querySelector("[autofocus]")
    )?.focus();
    scored.emit();
    present.refresh(); // its events so far were for another game
  }

  present.follow({
    take([[game, successor], { stats }]) {
      best = stats.best_score;
      if (game.id !== live.game.id) return;
      live.catchUp(game);
      if (successor) switchTo(successor);
      table.draw();
    },
    on: {
      game_changed({ game }) {
        if (game.id === live.game.id) live.adopt(game);
        else if (!game.duel && (game.seq === 0 || game.status !== "active")) present.refresh();
      },
    },
  });

  const heading = h("h1", { class: "unseen" }, "Solo game");
  return {
    title: "Play",
    content: h("div", { class: "solo" }, heading, stage, sidebar(scored, signal)),
    layout: "play",
  };
}

/** @param {Game} game a game enters the boards when this changes */
const standingOf = ({ won, status }) => (status === "finished" ? "over" : won ? "won" : "playing");

/**
 * @param {string} id
 * @param {string} player
 * @returns {Promise<Game | null>} null unless it is a solo game of this player's that can go on
 */
async function resumable(id, player) {
  try {
    /** @type {Game} */
    const game = await api("GET", `/games/${encodeURIComponent(id)}`);
    return game.status !== "finished" && !game.duel && game.player === player ? game : null;
  } catch (error) {
    if (hasCode(error, "forbidden", "not_found")) return null;
    throw error;
  }
}
