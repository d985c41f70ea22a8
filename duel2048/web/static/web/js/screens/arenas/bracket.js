/** @import { Arena, Pairing, Round } from "../../api/types" */
import { h } from "../../ui/dom.js";
import { roundName } from "./formats.js";
import { pairingBox, sideLine, sidesOf } from "./pairing.js";

/**
 * A knockout, with the rounds to come and those who have reached them.
 * @param {Arena} arena
 * @param {Round[]} rounds those that have begun
 * @param {boolean} roomy
 */
export function bracket(arena, rounds, roomy) {
  const columns = rounds.map(({ pairings }) => pairings.map((pairing) => pairingBox(pairing, roomy)));
  /** @type {(Pairing | undefined)[]} */
  let feeding = rounds[rounds.length - 1].pairings;
  while (feeding.length > 1) {
    const lines = feeding.map((pairing) => {
      const winner = pairing && sidesOf(pairing).find(({ won }) => won);
      return sideLine(winner && { ...winner, won: false, result: "" }, roomy);
    });
    feeding = Array.from({ length: lines.length / 2 });
    columns.push(
      feeding.map((_, index) => h("div", { class: "pairing" }, lines[2 * index], lines[2 * index + 1])),
    );
  }
  // One that was closed early has only as many `rounds` as were begun.
  const whole = { ...arena, rounds: rounds[0].round + columns.length - 1 };
  const element = h(
    "div",
    { class: "bracket" },
    ...columns.map((boxes, index) =>
      h(
        "div",
        { class: index === rounds.length - 1 && "latest" },
        h("h3", {}, roundName(whole, rounds[0].round + index)),
        h("ol", {}, ...boxes.map((box) => h("li", {}, box))),
      ),
    ),
  );
  element.style.setProperty("--lines", String(columns[0].length * 2.3 + 1));
  return element;
}
