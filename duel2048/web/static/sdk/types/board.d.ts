import type { Action, Direction, Spawn } from "#api";
export type Tile = {
    id: number;
    cell: number;
    value: number;
    /**
     * the ids of the latest tiles to merge into this one
     */
    absorbed: number[];
};
/** @type {Direction[]} */
export declare const DIRECTIONS: Direction[];
/**
 * @param {Action} action
 * @returns {action is Direction}
 */
export declare const isDirection: (action: Action) => action is Direction;
/**
 * @param {Tile[]} tiles
 * @param {Direction} direction
 * @param {number} size
 * @returns {{tiles: Tile[], gained: number, moved: boolean}} the board before any new tile
 */
export declare function slide(tiles: Tile[], direction: Direction, size: number): {
    tiles: Tile[];
    gained: number;
    moved: boolean;
};
/** @type {(tiles: Tile[], spawn: Spawn, size: number) => Tile[]} */
export declare const place: (tiles: Tile[], spawn: Spawn, size: number) => Tile[];
/**
 * @param {Tile[]} tiles
 * @param {number} size
 * @returns {number[]} each cell's value, 0 if it is empty
 */
export declare function cellsOf(tiles: Tile[], size: number): number[];
/**
 * Tiles for a board of which only the cells are known, as from another tab or in a replay. If one slide
 * and a new tile explain it, the old tiles keep their identity and are drawn sliding.
 * @param {Tile[]} tiles
 * @param {number[]} cells
 * @param {Direction[]} [candidates] the slides to try
 * @returns {Tile[]}
 */
export declare function become(tiles: Tile[], cells: number[], candidates?: Direction[]): Tile[];
