/**
 * Something to listen to. A listener lasts until its signal aborts.
 * @template [T=void]
 */
export declare class Topic<T = void> {
    #private;
    /**
     * @param {(value: T) => void} listener
     * @param {AbortSignal} [signal]
     */
    on(listener: (value: T) => void, signal?: AbortSignal): void;
    /** @param {T} value */
    emit(value: T): void;
}
