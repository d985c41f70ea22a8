// The API words its refusals for programmers. These are a player's words for them.

/** @import { Problem } from "../api/types" */
import { ApiError } from "../api/errors.js";
import { moment, wait } from "./format.js";

/** @typedef {Record<string, ((problem: Problem) => string) | undefined>} Wording by error code */

/** For wherever the page asks again by itself. */
export const WAITING_FOR_ROOM =
  "The server is very busy, and duels under way come first. Stay here, and you’ll get in as soon as there’s room.";

/** @type {Wording} */
const WORDING = {
  unreachable: () =>
    navigator.onLine
      ? "The server can’t be reached. Try again in a moment."
      : "You’re offline. Try again once you’re connected.",
  unavailable: (problem) =>
    problem.cause === "busy"
      ? `The server is very busy, and duels under way come first. Try again in ${waitOf(problem)}.`
      : "The server is having trouble. Try again in a moment.",
  server_error: () => "Something went wrong on the server. Try again in a moment.",
  rate_limited: (problem) => `That’s too many tries for now. Try again in ${waitOf(problem)}.`,
  too_large: () => "That is too long to send.",
  unauthenticated: () => "You’re logged out. Log in, and try again.",
  banned: ({ until }) => `This account is banned ${until ? `until ${moment(until)}` : "for good"}.`,
  player_busy: () => "You’re in another duel. Finish it or leave it first.",
  not_accepting: () => "That player isn’t accepting challenges.",
  duel_closed: () => "It’s too late for that in this duel.",
};

/** @param {Problem} problem */
export const waitOf = (problem) => wait(problem.retry_after_ms ?? 0);

/** @param {unknown} error whether it says only that the player stopped waiting */
export const isCancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/** An error that is already in a player's words. */
class Worded extends ApiError {}

/** @param {ApiError} error */
export const inWords = (error) =>
  (!(error instanceof Worded) && WORDING[error.code]?.(error.problem)) || error.message;

/**
 * For `catch`, where the caller knows better what a refusal means.
 * @param {Wording} wording
 * @returns {(error: unknown) => never}
 */
export const worded = (wording) => (error) => {
  const words = error instanceof ApiError && wording[error.code];
  throw words ? new Worded({ ...error.problem, detail: words(error.problem) }) : error;
};
