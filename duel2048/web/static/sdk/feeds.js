// Listed duels: as they happen, which may miss one, and as results, which never does.

/** @import { Duel, Results, User } from "#api" */
/** @import { Client } from "./client.js" */
import { pause, retrying } from "./waiting.js";

const POLL_MS = 1000;
const PAGE_SIZE = 100;

/**
 * @param {Client} client
 * @param {(duel: Duel) => void} listener
 * @param {string | undefined} user
 * @param {AbortSignal} signal
 */
export async function followFeed(client, listener, user, signal) {
  /** @type {User | undefined} */
  const wanted = user
    ? await retrying(() => client.api("GET", `/users/${encodeURIComponent(user.trim())}`), signal)
    : undefined;
  // One socket carries every feed that is followed, and a frame does not say which it is for.
  /** @param {Duel} duel */
  const isWanted = ({ players }) => !wanted || players.some((player) => player.user.id === wanted.id);
  client.socket.on("feed", ({ duel }) => isWanted(duel) && listener(duel), signal);
  await client.socket.subscribe({ feed: "duels", user: wanted?.id }, signal);
}

/**
 * @param {Client} client
 * @param {string | null} cursor
 * @param {boolean} wait
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<{duel: Duel, cursor: string}, void>}
 */
export async function* readResults(client, cursor, wait, signal) {
  for (;;) {
    const query = new URLSearchParams({ limit: String(PAGE_SIZE), ...(cursor && { after: cursor }) });
    /** @type {Results} */
    const page = await retrying(() => client.api("GET", `/results?${query}`, undefined, null), signal);
    for (const [index, duel] of page.results.entries()) {
      signal.throwIfAborted();
      yield { duel, cursor: page.cursors[index] };
    }
    cursor = page.cursor;
    if (page.results.length === PAGE_SIZE) continue;
    if (!wait) return;
    await pause(POLL_MS, signal);
  }
}
