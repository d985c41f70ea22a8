// What inputs that the server has not yet confirmed will make of a game. In a duel the server tells the next few
// tiles, so a move can be drawn whole. A tile is used here only for a move that has been made.

/** @import { Action, Direction, Game, Step } from "#api" */
/** @import { Tile } from "./board.js" */
import { cellsOf, DIRECTIONS, isDirection, place, slide } from "./board.js";

/**
 * @typedef {object} Position
 * @property {Tile[]} tiles
 * @property {number} score
 * @property {number} moves
 * @property {Step} [step] the input that led to it, while that is unconfirmed
 */

/**
 * @typedef {object} Outlook
 * @property {number[][]} board each row's values
 * @property {Direction[]} legal the slides that would change it. Empty unless it is whole
 * @property {boolean} isWhole false while it lacks a tile or an input's effect
 */

/** @typedef {Position & Outlook} View */

/**
 * @param {Game} game as it is stored, with its tiles ahead
 * @param {Position} before
 * @param {Action} action
 * @returns {Position | null} null if only the server can tell
 */
export function foresee(game, before, action) {
  if (!isDirection(action) || hasEnded(game, before)) return null;
  const size = game.board.length;
  const { tiles, gained, moved } = slide(before.tiles, action, size);
  const step = { seq: (before.step?.seq ?? game.seq) + 1, action, moved, gained, spawn: null };
  if (!moved) return { ...before, step };
  const next = game.ahead.at(before.moves - game.moves);
  if (!next) return null;
  const taken = cellsOf(tiles, size);
  const [cell] = next.cells.filter((each) => !taken[each]);
  const spawn = { row: Math.floor(cell / size), col: cell % size, value: next.value };
  return {
    tiles: place(tiles, spawn, size),
    score: before.score + gained,
    moves: before.moves + 1,
    step: { ...step, spawn },
  };
}

/**
 * @param {Game} game
 * @param {Position} known the last position that is known whole
 * @param {Action[]} rest the inputs after it
 * @returns {View}
 */
export function viewOf(game, known, rest) {
  const size = game.board.length;
  const isOver = game.status === "finished" || hasEnded(game, known);
  let { tiles, score, moves } = known;
  // Only the first slide is sure: the missing tile may get in the way of the next. A duel's board never jumps.
  for (const action of isOver ? [] : game.duel ? rest.slice(0, 1) : rest) {
    if (action === "undo") break; // only the server knows what it restores
    if (action === "continue") continue;
    const slid = slide(tiles, action, size);
    [tiles, score, moves] = [slid.tiles, score + slid.gained, moves + Number(slid.moved)];
  }
  const cells = cellsOf(tiles, size);
  const board = game.board.map((_, row) => cells.slice(row * size, (row + 1) * size));
  const isWhole = isOver || !rest.length;
  const canSlide = isWhole && !isOver && game.status === "active";
  const legal = canSlide ? DIRECTIONS.filter((way) => slide(tiles, way, size).moved) : [];
  return { tiles, score, moves, step: known.step, board, legal, isWhole };
}

/** @type {(game: Game, position: Position) => boolean} In a duel, building the goal is the last move. */
const hasEnded = ({ duel, rules }, { tiles }) =>
  Boolean(duel) && tiles.some(({ value }) => value === rules.goal);
