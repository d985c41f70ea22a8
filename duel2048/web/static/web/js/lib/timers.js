/**
 * Run `task` now, and every `ms` until the signal aborts.
 * @param {number} ms
 * @param {() => void} task
 * @param {AbortSignal} signal
 */
export function every(ms, task, signal) {
  if (signal.aborted) return;
  const timer = setInterval(task, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  task();
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
