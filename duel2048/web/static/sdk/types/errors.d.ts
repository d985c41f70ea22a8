/** @import { Problem } from "#api" */
import type { Problem } from "#api";
export type Refusal = Pick<Problem, "code" | "detail"> & Partial<Problem>;
/** @typedef {Pick<Problem, "code" | "detail"> & Partial<Problem>} Refusal */
/** A refusal by the server, or `unreachable` when no answer came and the outcome is unknown. */
export declare class ApiError extends Error {
    code: string;
    problem: Refusal;
    name: string;
    /**
     * @param {Refusal} problem
     * @param {unknown} [cause]
     */
    constructor(problem: Refusal, cause?: unknown);
}
/** @param {unknown} [cause] */
export declare const unreachable: (cause?: unknown) => ApiError;
/**
 * @param {unknown} error
 * @param {...string} codes
 */
export declare const hasCode: (error: unknown, ...codes: string[]) => boolean;
/**
 * Whether the same request may well work a moment later.
 * @param {unknown} error
 */
export declare const isPassing: (error: unknown) => boolean;
/**
 * Whether a full server put the request off, so that it did nothing.
 * @param {unknown} error
 */
export declare const isBusy: (error: unknown) => boolean;
/**
 * For a request that will be made again anyway, on a timer or at the next `hello`.
 * @param {unknown} error
 */
export declare function shrug(error: unknown): void;
