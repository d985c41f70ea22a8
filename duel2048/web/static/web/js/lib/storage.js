// What this browser remembers. A browser may refuse storage; the client then forgets when the tab closes.

import { browserStore } from "../../../sdk/store.js";

const PREFIX = "duel2048.";

export const store = browserStore(PREFIX);
export const { recall, remember } = store;

/** Ask the browser, once, not to clear this site's storage by itself. Plain HTTP has no way to. */
export function keepStorage() {
  if (recall("asked-to-keep")) return;
  remember("asked-to-keep", true);
  navigator.storage?.persist().catch(console.warn);
}

/**
 * Run `task` in one tab at a time. Where there are no locks, as on plain HTTP, it just runs.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} task
 * @returns {Promise<T>}
 */
export async function exclusively(name, task) {
  let locked = false;
  try {
    return await navigator.locks.request(PREFIX + name, () => {
      locked = true;
      return task();
    });
  } catch (error) {
    if (locked) throw error;
    return task();
  }
}
