/** @import { Pairing, Round } from "../../api/types" */
/** @import { Side } from "./pairing.js" */
import { isMe } from "../../api/account.js";
import { h } from "../../ui/dom.js";
import { sidesOf } from "./pairing.js";

/** @typedef {{side: Side, total: number, met: Map<number, {pairing: Pairing, own: Side, other: Side}>}} Line */

/**
 * A round robin: what each player took from each other. It is in the order of the seeds, so no row ever moves.
 * @param {Round[]} rounds
 * @param {boolean} roomy
 */
export function crossTable(rounds, roomy) {
  /** @type {Map<number, Line>} */
  const bySeed = new Map();
  for (const pairing of rounds.flatMap(({ pairings }) => pairings)) {
    const sides = sidesOf(pairing);
    for (const [place, own] of sides.entries()) {
      const line = bySeed.get(own.seed) ?? { side: own, total: 0, met: new Map() };
      const other = sides[1 - place];
      line.total += own.points;
      // What a bye gave stands where the player would meet themselves.
      line.met.set((other ?? own).seed, { pairing, own, other });
      bySeed.set(own.seed, line);
    }
  }
  const lines = [...bySeed.values()].sort((a, b) => a.side.seed - b.side.seed);
  const heads = lines.map(({ side }) =>
    h(
      "th",
      { scope: "col", title: side.name },
      String(side.seed),
      h("span", { class: "unseen" }, ` ${side.name}`),
    ),
  );
  const rows = lines.map((line) =>
    h(
      "tr",
      { class: isMe(line.side.user) && !roomy && "own" },
      h("th", { scope: "row" }, h("small", {}, String(line.side.seed)), ` ${line.side.name}`),
      ...lines.map(({ side }) => cell(line, side.seed, roomy)),
      h("td", { class: "total" }, String(line.total)),
    ),
  );
  const element = h(
    "table",
    { class: "cross-table" },
    h(
      "thead",
      {},
      h("tr", {}, h("th", { scope: "col" }, "Player"), ...heads, h("th", { scope: "col" }, "Points")),
    ),
    h("tbody", {}, ...rows),
  );
  element.style.setProperty("--lines", String(lines.length + 1));
  return element;
}

/** @type {(line: Line, seed: number, roomy: boolean) => HTMLElement} */
function cell({ side, met }, seed, roomy) {
  const meeting = met.get(seed);
  if (!meeting) return h("td", { class: seed === side.seed && "self" });
  const { pairing, own, other } = meeting;
  if (!other) return h("td", { class: "self", title: "A bye" }, String(own.points));
  const title = `${own.name} vs ${other.name}: ${own.result || "next"}`;
  const mark = pairing.outcome ? String(own.points) : "•";
  const content =
    pairing.duel && !roomy
      ? h("a", { href: `/d/${pairing.duel}`, "aria-label": `${mark}, ${title}` }, mark)
      : mark;
  return h("td", { class: !pairing.outcome ? "now" : own.won && "won", title }, content);
}
