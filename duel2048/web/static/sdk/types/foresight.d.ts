import type { Action, Direction, Game, Step } from "#api";
import type { Tile } from "./board.js";
export type Position = {
    tiles: Tile[];
    score: number;
    moves: number;
    /**
     * the input that led to it, while that is unconfirmed
     */
    step?: Step;
};
export type Outlook = {
    /**
     * each row's values
     */
    board: number[][];
    /**
     * the slides that would change it. Empty unless it is whole
     */
    legal: Direction[];
    /**
     * false while it lacks a tile or an input's effect
     */
    isWhole: boolean;
};
export type View = Position & Outlook;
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
export declare function foresee(game: Game, before: Position, action: Action): Position | null;
/**
 * @param {Game} game
 * @param {Position} known the last position that is known whole
 * @param {Action[]} rest the inputs after it
 * @returns {View}
 */
export declare function viewOf(game: Game, known: Position, rest: Action[]): View;
