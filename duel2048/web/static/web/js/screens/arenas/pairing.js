// Two players who meet in a round, as a bracket and a list of pairs both show them.

/** @import { Pairing } from "../../api/types" */
import { isMe } from "../../api/account.js";
import { h } from "../../ui/dom.js";
import { playerName } from "../../ui/format.js";

/** @type {Record<string, [winner: string, other: string]>} */
const RESULTS = {
  win: ["won", "lost"],
  draw: ["drew", "drew"],
  walkover: ["walkover", "lost"],
  bye: ["bye", ""],
  seed: ["by seed", "lost"],
  absent: ["absent", "absent"],
  void: ["void", "void"],
};

/** @param {Pairing} pairing */
export const sidesOf = ({ players, nicknames, seeds, points, outcome, winner, duel }) =>
  players.map((user, side) => ({
    user,
    name: playerName({ user, nickname: nicknames[side] }),
    seed: seeds[side],
    points: points[side],
    won: user.id === winner,
    lost: Boolean(winner) && user.id !== winner,
    result: outcome ? RESULTS[outcome][user.id === winner ? 0 : 1] : duel ? "playing" : "",
  }));

/** @typedef {ReturnType<typeof sidesOf>[number]} Side */

/** @type {(pairing: Pairing, roomy: boolean) => HTMLElement} It leads to their duel, once they have one. */
export function pairingBox(pairing, roomy) {
  const lines = sidesOf(pairing).map((side) => sideLine(side, roomy));
  if (!pairing.duel || roomy) return h("div", { class: "pairing" }, ...lines);
  return h("a", { class: "pairing", href: `/d/${pairing.duel}` }, ...lines);
}

/** @type {(side: Side | undefined, roomy: boolean) => HTMLElement} With no side, a place that is yet to be won. */
export function sideLine(side, roomy) {
  if (!side) return h("div", { class: "pairing-side lost" }, h("small"), h("span", {}, "To be decided"));
  const marks = [side.won && "won", side.lost && "lost", isMe(side.user) && !roomy && "own"];
  return h(
    "div",
    { class: ["pairing-side", ...marks].filter(Boolean).join(" ") },
    h("small", { title: "Seed" }, String(side.seed)),
    h("span", {}, side.name),
    h("small", { "data-result": side.result }, side.result),
  );
}
