export declare class Clock {
    #private;
    /**
     * @param {string} serverTime
     * @param {number} askedAt `performance.now()` when the request left
     */
    observe(serverTime: string, askedAt: number): void;
    /** Milliseconds since the epoch, by the server's clock. */
    now(): number;
    /** @param {string | null} time negative once it has passed, as a time that is not set has */
    msUntil(time: string | null): number;
}
