/** @import { Game, Profile } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { ensurePlayer } from "../../api/account.js";
import { loadConfig } from "../../api/config.js";
import { hasCode } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { Present } from "../../api/present.js";
import { LiveGame } from "../../game/live-game.js";
import { Topic } from "../../lib/topic.js";
import { amendAddress, keepHere, keptHere, navigate } from "../../router.js";
import { fill, h } from "../../ui/dom.js";
import { Picker } from "../../ui/picker.js";
import { withRoom } from "../../ui/room.js";
import { chooseSize, chosenSize, sizeOptions } from "../../ui/rules.js";
import { holdTaps } from "../../ui/taps.js";
import { replace, resumeOrStart, whatBecameOf } from "./games.js";
import { sidebar } from "./sidebar.js";
import { soloTable } from "./table.js";

/** @type {Open} */
export async function soloScreen({ query, signal }) {
  const [me, config] = await Promise.all([ensurePlayer(), loadConfig()]);
  const chosen = query.get("game");
  // A reload keeps this tab's size, whatever another tab has chosen since.
  const sizeHere = keptHere("size");
  /** @returns {Promise<Profile>} */
  const readProfile = () => api("GET", "/me");
  const present = new Present(() => Promise.all([whatBecameOf(live.game), readProfile()]), signal);
  const [first, profile] = await Promise.all([
    chosen ? resumable(chosen, me.id) : resumeOrStart(sizeHere ?? chosenSize(config)),
    readProfile(),
  ]);
  signal.throwIfAborted();
  if (!first) {
    if (sizeHere) chooseSize(sizeHere);
    return { redirect: "/" };
  }

  const { size } = first.rules;
  keepHere("size", size);
  // The game of another size is left as it is, to come back to.
  const sizes = new Picker("Board size", sizeOptions(config), String(size), (picked) => {
    chooseSize(Number(picked));
    navigate("/", { replace: true });
  });
  const stage = h("div", { class: "stage" });
  /** @type {Topic<void>} */
  const scored = new Topic();
  let best = profile.stats.sizes[size]?.best_score ?? 0;
  let sitting = new AbortController();
  let { live, table } = sitDown(first);

  /** @param {Game} game */
  function sitDown(game) {
    const until = AbortSignal.any([signal, sitting.signal]);
    const live = new LiveGame(game, until);
    const table = soloTable(live, { best: () => best, startOver, sizes: sizes.element }, until);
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
    const { game } = live;
    switchTo(await withRoom(() => replace(game)));
  }

  /** @param {Game} game */
  function switchTo(game) {
    if (game.id === live.game.id || signal.aborted) return;
    best = Math.max(best, live.game.score);
    sitting.abort();
    sitting = new AbortController();
    ({ live, table } = sitDown(game));
    holdTaps(stage);
    if (chosen) {
      chooseSize(size);
      amendAddress("/");
      keepHere("size", size);
    }
    /** @type {HTMLElement | null} */ (
      stage.querySelector(".epilogue .primary") ?? stage.querySelector("[autofocus]")
    )?.focus();
    scored.emit();
    present.refresh(); // its events so far were for another game
  }

  present.follow({
    take([[game, successor], { stats }]) {
      best = stats.sizes[size]?.best_score ?? 0;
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
    content: h("div", { class: "solo" }, heading, stage, sidebar(config, size, scored, signal)),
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
    return game.status !== "finished" && !game.duel && !game.daily && game.player === player ? game : null;
  } catch (error) {
    if (hasCode(error, "forbidden", "not_found")) return null;
    throw error;
  }
}
