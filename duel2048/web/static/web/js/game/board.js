// Slides, on tiles that keep their identity so that they can be drawn moving. Cells run 0..15, row by row.

/** @import { Action, Direction, Spawn } from "../api/types" */

/**
 * @typedef {object} Tile
 * @property {number} id
 * @property {number} cell
 * @property {number} value
 * @property {number[]} absorbed the ids of the latest tiles to merge into this one
 */

export const SIZE = 4;
export const WINNING_TILE = 2048;
const HIGHEST_TILE = 131072;
const REMEMBERED_MERGES = 4;

/** @type {Direction[]} */
export const DIRECTIONS = ["up", "down", "left", "right"];

/** @type {Record<Direction, (line: number, depth: number) => number>} Depth 0 is the side slid toward. */
const CELL = {
  up: (line, depth) => depth * SIZE + line,
  down: (line, depth) => (SIZE - 1 - depth) * SIZE + line,
  left: (line, depth) => line * SIZE + depth,
  right: (line, depth) => line * SIZE + SIZE - 1 - depth,
};

let lastId = 0;

/** @type {(cell: number, value: number) => Tile} */
const newTile = (cell, value) => ({ id: ++lastId, cell, value, absorbed: [] });

/**
 * @param {Action} action
 * @returns {action is Direction}
 */
export const isDirection = (action) => action in CELL;

/**
 * @param {Tile[]} tiles
 * @param {Direction} direction
 * @returns {{tiles: Tile[], gained: number, moved: boolean}} the board before any new tile
 */
export function slide(tiles, direction) {
  const byCell = new Map(tiles.map((tile) => [tile.cell, tile]));
  /** @type {Tile[]} */
  const after = [];
  let [gained, moved] = [0, false];
  for (let line = 0; line < SIZE; line++) {
    /** @type {Tile | null} The last tile to come to rest, until something merges into it. */
    let open = null;
    for (let depth = 0, filled = 0; depth < SIZE; depth++) {
      const tile = byCell.get(CELL[direction](line, depth));
      if (!tile) continue;
      if (open?.value === tile.value && tile.value < HIGHEST_TILE) {
        open.value *= 2;
        open.absorbed = [tile.id, ...open.absorbed].slice(0, REMEMBERED_MERGES);
        gained += open.value;
        open = null;
      } else {
        open = { ...tile, cell: CELL[direction](line, filled++) };
        after.push(open);
      }
      moved ||= filled !== depth + 1;
    }
  }
  return { tiles: after, gained, moved };
}

/** @type {(tiles: Tile[], spawn: Spawn) => Tile[]} */
export const place = (tiles, { row, col, value }) => [...tiles, newTile(row * SIZE + col, value)];

/**
 * @param {Tile[]} tiles
 * @returns {number[]} each cell's value, 0 if it is empty
 */
export function cellsOf(tiles) {
  const cells = Array(SIZE * SIZE).fill(0);
  for (const { cell, value } of tiles) cells[cell] = value;
  return cells;
}

/**
 * Tiles for a board of which only the cells are known, as from another tab or in a replay. If one slide
 * and a new tile explain it, the old tiles keep their identity and are drawn sliding.
 * @param {Tile[]} tiles
 * @param {number[]} cells
 * @param {Direction[]} [candidates] the slides to try
 * @returns {Tile[]}
 */
export function become(tiles, cells, candidates = DIRECTIONS) {
  /** @param {Tile} tile */
  const stays = (tile) => cells[tile.cell] === tile.value;
  const count = cells.filter(Boolean).length;
  /** @param {Tile[]} slid */
  const explains = (slid) => slid.length === count - 1 && slid.every(stays);

  if (tiles.length === count && tiles.every(stays)) return tiles;
  const kept = candidates.map((way) => slide(tiles, way).tiles).find(explains) ?? tiles.filter(stays);
  const taken = cellsOf(kept);
  return [...kept, ...cells.flatMap((value, cell) => (value && !taken[cell] ? [newTile(cell, value)] : []))];
}
