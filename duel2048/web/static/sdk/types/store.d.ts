export type Store = {
    /**
     * null if nothing is stored
     */
    recall: (key: string) => any;
    /**
     * null forgets the key
     */
    remember: (key: string, value: unknown) => void;
    /**
     * for changes by others
     */
    watch?: (key: string, listener: () => void, signal: AbortSignal) => void;
};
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
export declare const browserStore: (prefix: string) => Store;
/** @returns {Store} one that lasts as long as the program */
export declare function memoryStore(): Store;
