// What this browser remembers. A browser may refuse storage; the client then forgets when the tab closes.

const PREFIX = "duel2048.";

/**
 * @param {string} key
 * @returns {any} null if nothing is stored
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets the key
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Refused or full.
  }
}

/**
 * @param {string} key
 * @param {() => void} listener called when another tab changes the key
 */
export function watch(key, listener) {
  addEventListener("storage", (event) => {
    if (event.key === PREFIX + key || event.key === null) listener();
  });
}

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
