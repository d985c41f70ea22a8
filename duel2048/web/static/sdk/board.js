// Slides, on tiles that keep their identity so that they can be drawn moving. Cells count from 0, row by row.

/** @import { Action, Direction, Spawn } from "#api" */

/**
 * @typedef {object} Tile
 * @property {number} id
 * @property {number} cell
 * @property {number} value
 * @property {number[]} absorbed the ids of the latest tiles to merge into this one
 */

const REMEMBERED_MERGES = 4;

/** @type {Direction[]} */
export const DIRECTIONS = ["up", "down", "left", "right"];

/** @type {Record<Direction, (line: number, depth: number, size: number) => number>} Depth 0 is the side slid toward. */
const CELL = {
  up: (line, depth, size) => depth * size + line,
  down: (line, depth, size) => (size - 1 - depth) * size + line,
  left: (line, depth, size) => line * size + depth,
  right: (line, depth, size) => line * size + size - 1 - depth,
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
 * @param {number} size
 * @returns {{tiles: Tile[], gained: number, moved: boolean}} the board before any new tile
 */
export function slide(tiles, direction, size) {
  const byCell = new Map(tiles.map((tile) => [tile.cell, tile]));
  /** @type {Tile[]} */
  const after = [];
  let [gained, moved] = [0, false];
  for (let line = 0; line < size; line++) {
    /** @type {Tile | null} The last tile to come to rest, until something merges into it. */
    let open = null;
    for (let depth = 0, filled = 0; depth < size; depth++) {
      const tile = byCell.get(CELL[direction](line, depth, size));
      if (!tile) continue;
      if (open?.value === tile.value) {
        open.value *= 2;
        open.absorbed = [tile.id, ...open.absorbed].slice(0, REMEMBERED_MERGES);
        gained += open.value;
        open = null;
      } else {
        open = { ...tile, cell: CELL[direction](line, filled++, size) };
        after.push(open);
      }
      moved ||= filled !== depth + 1;
    }
  }
  return { tiles: after, gained, moved };
}

/** @type {(tiles: Tile[], spawn: Spawn, size: number) => Tile[]} */
export const place = (tiles, { row, col, value }, size) => [...tiles, newTile(row * size + col, value)];

/**
 * @param {Tile[]} tiles
 * @param {number} size
 * @returns {number[]} each cell's value, 0 if it is empty
 */
export function cellsOf(tiles, size) {
  const cells = Array(size * size).fill(0);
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
  const size = Math.sqrt(cells.length);
  const count = cells.filter(Boolean).length;
  /** @param {Tile[]} slid */
  const explains = (slid) => slid.length === count - 1 && slid.every(stays);

  if (tiles.length === count && tiles.every(stays)) return tiles;
  const kept = candidates.map((way) => slide(tiles, way, size).tiles).find(explains) ?? tiles.filter(stays);
  const taken = cellsOf(kept, size);
  return [...kept, ...cells.flatMap((value, cell) => (value && !taken[cell] ? [newTile(cell, value)] : []))];
}
