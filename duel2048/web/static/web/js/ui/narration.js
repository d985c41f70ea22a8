// A game in words.

/** @import { Game, Step } from "../api/types" */
import { number } from "./format.js";

/** @typedef {Pick<Game, "board" | "score">} Shown */

/** @param {Shown} game */
export function describeBoard({ board, score }) {
  const rows = board.map(
    (row, index) => `Row ${index + 1}: ${row.map((value) => value || "empty").join(", ")}.`,
  );
  return `${rows.join(" ")} Score ${number(score)}.`;
}

/** @type {(step: Step, game: Shown) => string} */
export function describeStep({ action, gained, spawn }, game) {
  if (action === "undo") return `Undone. ${describeBoard(game)}`;
  if (action === "continue") return "Playing on.";
  if (!spawn) return describeBlocked(action);
  const points = gained ? ` Plus ${gained}, score ${number(game.score)}.` : "";
  return `Moved ${action}.${points} New ${spawn.value} in row ${spawn.row + 1}, column ${spawn.col + 1}.`;
}

/** @param {string} direction */
export const describeBlocked = (direction) => `Nothing moves ${direction}.`;
