/**
 * Keep the device's screen on, where the browser allows it. The lock is lost whenever the tab is hidden.
 * @param {AbortSignal} signal
 */
export function stayAwake(signal) {
  async function ask() {
    if (document.hidden || signal.aborted) return;
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}
