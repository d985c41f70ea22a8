// Where a client keeps its session, its unconfirmed inputs and a sign-in under way.

/**
 * @typedef {object} Store
 * @property {(key: string) => any} recall null if nothing is stored
 * @property {(key: string, value: unknown) => void} remember null forgets the key
 * @property {(key: string, listener: () => void, signal: AbortSignal) => void} [watch] for changes by others
 */

/**
 * `localStorage`, which all of a site's tabs share. A browser may refuse it, and nothing is then kept.
 * @param {string} prefix of every key
 * @returns {Store}
 */
export const browserStore = (prefix) => ({
  recall(key) {
    try {
      return JSON.parse(localStorage.getItem(prefix + key) ?? "null");
    } catch {
      return null;
    }
  },

  remember(key, value) {
    try {
      if (value === null) localStorage.removeItem(prefix + key);
      else localStorage.setItem(prefix + key, JSON.stringify(value));
    } catch {
      // Refused or full.
    }
  },

  watch(key, listener, signal) {
    addEventListener("storage", (event) => (event.key ?? prefix + key) === prefix + key && listener(), {
      signal,
    });
  },
});

/** @returns {Store} one that lasts as long as the program */
export function memoryStore() {
  const values = new Map();
  return {
    recall: (key) => values.get(key) ?? null,
    remember: (key, value) => (value === null ? values.delete(key) : values.set(key, structuredClone(value))),
  };
}
