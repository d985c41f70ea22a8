/**
 * Run `task` now, and every `ms` until the signal aborts.
 * @param {number} ms
 * @param {() => void} task
 * @param {AbortSignal} signal
 * @param {{now?: boolean}} [options] `now: false` waits before the first time too
 */
export function every(ms, task, signal, { now = true } = {}) {
  if (signal.aborted) return;
  const timer = setInterval(task, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  if (now) task();
}

/**
 * Run `task` once, unless the signal aborts first.
 * @param {number} ms
 * @param {() => void} task
 * @param {AbortSignal} signal
 */
export function after(ms, task, signal) {
  setTimeout(() => signal.aborted || task(), ms);
}
