/** @import { Client } from "./client.js" */
/** @import { Topic } from "./topic.js" */
import { ApiError, isBusy, isPassing } from "./errors.js";

const RETRY_MS = 1000;

/**
 * Wait until something holds. It is tested now, and whenever one of the topics emits.
 * @param {() => unknown} holds may throw, which ends the wait
 * @param {Topic<any>[]} topics
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function until(holds, topics, signal) {
  const done = new AbortController();
  try {
    await new Promise((resolve, reject) => {
      function test() {
        try {
          signal.throwIfAborted();
          if (holds()) resolve(undefined);
        } catch (error) {
          reject(error);
        }
      }
      for (const topic of topics) topic.on(test, done.signal);
      signal.addEventListener("abort", test, { signal: done.signal });
      test();
    });
  } finally {
    done.abort();
  }
}

/**
 * As `until`, for what only one player hears of: it would never end once they are signed out or banned.
 * @param {Client} client
 * @param {string} player a user's id
 * @param {() => unknown} holds
 * @param {Topic<any>[]} topics
 * @param {AbortSignal} signal
 */
export function untilAs({ session }, player, holds, topics, signal) {
  function test() {
    if (holds()) return true;
    if (session.ban) throw new ApiError({ code: "banned", detail: "The account is banned.", ...session.ban });
    if (session.user?.id === player) return false;
    throw new ApiError({ code: "unauthenticated", detail: "The player is no longer signed in." });
  }
  return until(test, [...topics, session.changed, session.banChanged], signal);
}

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    function end() {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      if (signal.aborted) reject(signal.reason);
      else resolve();
    }
    const timer = setTimeout(end, ms);
    signal.addEventListener("abort", end);
  });
}

/**
 * Make a call that is safe to repeat until it is answered, or refused for good.
 * @template T
 * @param {() => Promise<T>} call
 * @param {AbortSignal} signal
 * @param {(error: ApiError) => boolean} [passes] which refusals to wait out
 * @returns {Promise<T>}
 */
export async function retrying(call, signal, passes = isPassing) {
  for (;;) {
    signal.throwIfAborted();
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof ApiError && passes(error))) throw error;
      await pause(Math.max(RETRY_MS, error.problem.retry_after_ms ?? 0), signal);
    }
  }
}

/**
 * Make any call, once a full server has room for it.
 * @template T
 * @param {() => Promise<T>} call
 * @param {AbortSignal} signal
 */
export const whenThereIsRoom = (call, signal) => retrying(call, signal, isBusy);
