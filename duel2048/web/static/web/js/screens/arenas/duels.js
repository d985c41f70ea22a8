/** @import { Duel, Page } from "../../api/types" */
/** @import { LiveArena } from "../../../../sdk/live-arena.js" */
import { api } from "../../api/http.js";
import { linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { number, playerName } from "../../ui/format.js";
import { list, rowText, section } from "../../ui/lists.js";
import { livePart, whenLoaded } from "../../ui/live.js";
import { CLASS_SIZE, keepDrawn, keepRead } from "./parts.js";

/** @type {(live: LiveArena, signal: AbortSignal) => HTMLElement} */
export function duelsUnderWay(live, signal) {
  /** @param {AbortSignal} until */
  async function open(until) {
    /** @returns {Promise<Page<Duel>>} */
    const read = () => api("GET", `/arenas/${live.arena.id}/duels?live=true&limit=${CLASS_SIZE / 2}`);
    const part = await livePart(
      { read, draw: ({ results }) => [list(results.map(row), "None right now.")] },
      until,
    );
    keepRead(live, () => !element.hidden, part.refresh, until);
    return part;
  }
  const element = section("Duels under way", whenLoaded(open, signal));
  keepDrawn(live, () => (element.hidden = live.phase === "scheduled" || live.isOver), signal);
  return element;
}

/** @param {Duel} duel */
function row({ id, status, players, game }) {
  const names = players.map(playerName).join(" vs ");
  const scores =
    status === "waiting" ? "Getting ready" : players.map(({ score }) => number(score)).join(" – ");
  const link = linkButton(game ? "Join" : "Watch", `/d/${id}`);
  link.ariaLabel = `${link.textContent} ${names}`;
  return h("li", {}, h("i", { class: "live-dot" }), rowText(names, scores), link);
}
