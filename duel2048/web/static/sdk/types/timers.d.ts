/**
 * Run `task` now, and every `ms` until the signal aborts.
 * @param {number} ms
 * @param {() => void} task
 * @param {AbortSignal} signal
 * @param {{now?: boolean}} [options] `now: false` waits before the first time too
 */
export declare function every(ms: number, task: () => void, signal: AbortSignal, { now }?: {
    now?: boolean;
}): void;
/**
 * Run `task` once, unless the signal aborts first.
 * @param {number} ms
 * @param {() => void} task
 * @param {AbortSignal} signal
 */
export declare function after(ms: number, task: () => void, signal: AbortSignal): void;
