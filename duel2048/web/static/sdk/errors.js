/** @import { Problem } from "#api" */

/** @typedef {Pick<Problem, "code" | "detail"> & Partial<Problem>} Refusal */

/** A refusal by the server, or `unreachable` when no answer came and the outcome is unknown. */
export class ApiError extends Error {
  name = "ApiError";

  /**
   * @param {Refusal} problem
   * @param {unknown} [cause]
   */
  constructor(problem, cause) {
    super(problem.detail, cause ? { cause } : undefined);
    this.code = problem.code;
    this.problem = problem;
  }
}

/** @param {unknown} [cause] */
export const unreachable = (cause) =>
  new ApiError({ code: "unreachable", detail: "The server did not answer." }, cause);

/**
 * @param {unknown} error
 * @param {...string} codes
 */
export const hasCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/**
 * Whether the same request may well work a moment later.
 * @param {unknown} error
 */
export const isPassing = (error) => hasCode(error, "unreachable", "unavailable", "rate_limited");

/**
 * Whether a full server put the request off, so that it did nothing.
 * @param {unknown} error
 */
export const isBusy = (error) => error instanceof ApiError && error.problem.cause === "busy";

/**
 * For a request that will be made again anyway, on a timer or at the next `hello`.
 * @param {unknown} error
 */
export function shrug(error) {
  if (!(error instanceof ApiError)) throw error;
}
