/** @import { Standing } from "../../api/types" */
/** @import { LiveArena } from "../../../../sdk/live-arena.js" */
import { fill, h } from "../../ui/dom.js";
import { count, playerName } from "../../ui/format.js";
import { keepDrawn } from "./parts.js";

/** @type {(live: LiveArena, signal: AbortSignal) => HTMLElement} The best three who played, once it is finished. */
export function podium(live, signal) {
  const element = h("ol", { class: "podium", "aria-label": "Podium" });
  let shown = "";
  function draw() {
    const best = live.phase === "finished" ? live.top.slice(0, 3).filter(hasPlayed) : [];
    element.hidden = !best.length;
    if (shown !== (shown = JSON.stringify(best))) fill(element, ...best.map(step));
  }
  keepDrawn(live, draw, signal);
  return element;
}

/** @param {Standing} standing */
const hasPlayed = ({ points, draws, losses }) => points + draws + losses > 0;

/** @param {Standing} standing */
const step = (standing) =>
  h(
    "li",
    {},
    h("strong", {}, playerName(standing)),
    h("span", {}, count(standing.points, "point")),
    h("b", { class: "rank", "data-rank": standing.rank }, String(standing.rank)),
  );
