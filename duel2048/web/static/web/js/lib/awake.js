/**
 * Keep the device's screen on, where the browser allows it. The lock is lost whenever the tab is hidden, and Safari
 * grants it only just after a tap or a key.
 * @param {AbortSignal} signal
 */
export function stayAwake(signal) {
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  let asking = false;

  async function ask() {
    if (document.hidden || signal.aborted || asking || (lock && !lock.released)) return;
    asking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    asking = false;
    if (signal.aborted) lock?.release();
  }

  for (const cue of ["visibilitychange", "pointerup", "click", "keydown"])
    document.addEventListener(cue, ask, { signal });
  signal.addEventListener("abort", () => lock?.release());
  ask();
}
