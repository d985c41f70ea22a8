/** @import { Game, Profile } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { ensurePlayer } from "../../api/account.js";
import { shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { socket } from "../../api/socket.js";
import { LiveGame } from "../../game/live-game.js";
import { fill, h } from "../../ui/dom.js";
import { latestUnfinished, replace, resumeOrStart } from "./games.js";
import { sidebar } from "./sidebar.js";
import { soloTable } from "./table.js";

/** @type {Open} */
export async function soloScreen({ query, signal }) {
  const me = await ensurePlayer();
  const chosen = query.get("game");
  /** @type {[Game, Profile]} */
  const [first, profile] = await Promise.all([
    chosen ? api("GET", `/games/${encodeURIComponent(chosen)}`) : resumeOrStart(),
    api("GET", "/me"),
  ]);
  if (chosen && (first.status === "finished" || first.duel || first.player !== me.id))
    return { redirect: "/" };

  const stage = h("div", { class: "stage" });
  let best = profile.stats.best_score;
  let sitting = new AbortController();
  let live = sitDown(first);

  /** @param {Game} game */
  function sitDown(game) {
    const until = AbortSignal.any([signal, sitting.signal]);
    const next = new LiveGame(game, until);
    next.changed.on(followOtherTab, until);
    fill(stage, soloTable(next, { best, startOver: async () => switchTo(await replace(game)) }, until));
    return next;
  }

  /** @param {Game | undefined} game */
  function switchTo(game) {
    if (!game || game.id === live.game.id || signal.aborted) return;
    best = Math.max(best, live.game.score);
    sitting.abort();
    sitting = new AbortController();
    live = sitDown(game);
    if (chosen) history.replaceState(null, "", "/");
    /** @type {HTMLElement | null} */ (stage.querySelector("[autofocus]"))?.focus();
  }

  /** Once this game is over, go on to any that was begun after it. */
  async function followOtherTab() {
    if (live.game.status !== "finished") return;
    const game = await latestUnfinished().catch(shrug);
    if (game && game.created_at > live.game.created_at && live.game.status === "finished") switchTo(game);
  }

  socket.on("hello", followOtherTab, signal);
  socket.on("game_changed", ({ game }) => game.id !== live.game.id && !game.duel && followOtherTab(), signal);

  const content = h("div", { class: "solo" }, h("h1", { class: "unseen" }, "Solo game"), stage, sidebar());
  return { title: "Play", content, layout: "play" };
}
