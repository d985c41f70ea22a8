import type { Session, User } from "#api";
import type { Store } from "./store.js";
/** @import { Session, User } from "#api" */
/** @import { Store } from "./store.js" */
import { Topic } from "./topic.js";
export type Ban = {
    until: string | null;
};
export type Watching = {
    token: string;
    user: null;
};
/** @typedef {{until: string | null}} Ban `until` is null for good */
/** @typedef {{token: string, user: null}} Watching */
export declare class LiveSession {
    #private;
    /** @type {Topic<Session | Watching | null>} Carries the session as it was before. */
    changed: Topic<Session | Watching | null>;
    /** @type {Topic<void>} */
    banChanged: Topic<void>;
    /**
     * @param {Store} store
     * @param {AbortSignal} signal
     */
    constructor(store: Store, signal: AbortSignal);
    get token(): string | null;
    get user(): User | null;
    get ban(): Ban | null;
    /** @param {Ban | null} next */
    setBan(next: Ban | null): void;
    /** @param {Session | Watching | null} next */
    set(next: Session | Watching | null): void;
    /** @param {User} user the same account, perhaps with a new name or rating */
    refresh(user: User): void;
    /** Take up a session that another tab has just begun. */
    reread(): void;
}
