export { become, cellsOf, DIRECTIONS, isDirection, place, slide } from "./board.js";
export { Client } from "./client.js";
export { ApiError, hasCode, isPassing } from "./errors.js";
export { LiveArena } from "./live-arena.js";
export { isOver, LiveDuel } from "./live-duel.js";
export { LiveGame } from "./live-game.js";
export { Present } from "./present.js";
export { browserStore, memoryStore } from "./store.js";
