// Plays a replay out from its seed, which also checks it: nothing here takes the server's word for a tile.

/** @import { Action, Replay, Spawn } from "../api/types" */
import { fromHex, hmac, sha256, toHex } from "../lib/sha256.js";
import { become, cellsOf, isDirection, place, slide } from "./board.js";

// A game on a large board can have 300,000 moves, and the page must not freeze while they are played.
const INPUTS_BETWEEN_PAUSES = 2000;

/**
 * @typedef {object} Frame the game after one move
 * @property {number} seq of its input
 * @property {number[]} cells
 * @property {number} score
 * @property {number} ms
 * @property {Action | null} action null for the opening
 */

/**
 * Tile `number` of a seed, on a board with an empty cell.
 * @param {Uint8Array} seed
 * @param {number} number
 * @param {number[]} cells
 * @returns {Spawn}
 */
function draw(seed, number, cells) {
  const message = [24, 16, 8, 0].map((shift) => (number >>> shift) & 0xff);
  let x = BigInt(`0x${toHex(hmac(seed, message))}`);
  /** @param {number} choices */
  const roll = (choices) => {
    const outcome = Number(x % BigInt(choices));
    x /= BigInt(choices);
    return outcome;
  };
  const value = roll(10) === 0 ? 4 : 2;
  const size = Math.sqrt(cells.length);
  const untried = [...cells.keys()];
  for (;;) {
    const [cell] = untried.splice(roll(untried.length), 1);
    if (!cells[cell]) return { row: Math.floor(cell / size), col: cell % size, value };
  }
}

/**
 * @param {Replay} replay
 * @param {(share: number) => void} progress is told now and then how much is done, and may throw to stop it
 * @returns {Promise<{frames: Frame[], check: "sound" | "unsound" | "unchecked"}>} `unchecked` while the seed is secret
 */
export async function playOut(replay, progress) {
  const { size } = replay;
  const seed = replay.seed ? fromHex(replay.seed) : null;
  /** @type {(number: number, listedAt: number, cells: number[]) => number[]} */
  const withTile = (number, listedAt, cells) => {
    const spawn = seed ? draw(seed, number, cells) : replay.spawns?.[listedAt];
    return spawn ? cellsOf(place(become([], cells, []), spawn, size), size) : cells;
  };

  /** @type {Frame[]} */
  const frames = [
    { seq: 0, cells: withTile(1, 1, withTile(0, 0, cellsOf([], size))), score: 0, ms: 0, action: null },
  ];
  // The opening, and each move that no undo has taken back.
  const standing = [frames[0]];
  for (const [index, action] of replay.actions.entries()) {
    if (index && index % INPUTS_BETWEEN_PAUSES === 0) {
      await new Promise((resume) => setTimeout(resume));
      progress(index / replay.actions.length);
    }
    const [seq, ms] = [index + 1, replay.times_ms[index]];
    const now = standing[standing.length - 1];
    if (action === "undo" && standing.length > 1) {
      standing.pop();
      frames.push({ ...standing[standing.length - 1], seq, ms, action });
    } else if (isDirection(action)) {
      const { tiles, gained, moved } = slide(become([], now.cells, []), action, size);
      if (!moved) continue;
      const cells = withTile(standing.length + 1, index + 2, cellsOf(tiles, size));
      const frame = { seq, cells, score: now.score + gained, ms, action };
      standing.push(frame);
      frames.push(frame);
    }
  }

  const last = frames[frames.length - 1];
  const addsUp = last.score === replay.score && String(last.cells) === String(replay.board.flat());
  if (!addsUp) return { frames, check: "unsound" };
  if (!seed) return { frames, check: "unchecked" };
  return { frames, check: toHex(sha256(seed)) === replay.commitment ? "sound" : "unsound" };
}
