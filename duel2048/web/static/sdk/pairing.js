// Waiting for an opponent: in a queue, behind an invite, or for a rematch. Each gives the duel's id.

/** @import { Duel, Invite, JoinQueueRequest, Matched, Waiting } from "#api" */
/** @import { Client } from "./client.js" */
/** @import { Follower } from "./present.js" */
import { ApiError, shrug } from "./errors.js";
import { isOver, sidesOf } from "./live-duel.js";
import { Present } from "./present.js";
import { every } from "./timers.js";
import { Topic } from "./topic.js";
import { untilAs, whenThereIsRoom } from "./waiting.js";

// Well within a ticket's 15 seconds. No event tells that an invite or an offer has expired, either.
const RENEW_MS = 4000;

/**
 * @param {Client} client
 * @param {JoinQueueRequest} body
 * @param {AbortSignal} signal
 */
export async function awaitMatch(client, body, signal) {
  /** @type {Promise<Waiting | Matched> | undefined} */
  let latest;
  const renew = () => (latest = client.api("PUT", "/queue", body));
  try {
    return await awaitDuel(client, renew, signal, (found) => ({
      take: (ticket) => ticket.status === "matched" && found(ticket.duel.id),
      on: { duel: ({ duel }) => duel.game && !isOver(duel) && found(duel.id) },
    }));
  } catch (error) {
    if (!signal.aborted || !latest) throw error;
    // A renewal in flight could put the ticket back.
    await latest.catch(shrug);
    await client.api("DELETE", "/queue").catch(shrug);
    throw error;
  }
}

/**
 * @param {Client} client
 * @param {string} code
 * @param {AbortSignal} signal
 */
export function awaitAcceptance(client, code, signal) {
  /** @returns {Promise<Invite>} */
  const read = () => client.api("GET", `/invites/${encodeURIComponent(code)}`);
  return awaitDuel(client, read, signal, (found) => {
    /** @param {Invite} invite */
    function take({ duel, status }) {
      if (status !== "open")
        found(duel ?? new ApiError({ code: "invite_closed", detail: `The invite is ${status}.` }));
    }
    return { take, on: { invite: ({ invite }) => invite.code === code && take(invite) } };
  });
}

/**
 * @param {Client} client
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function awaitRematch(client, id, signal) {
  signal.throwIfAborted();
  const path = `/duels/${encodeURIComponent(id)}`;
  /** @type {Duel} */
  const offered = await whenThereIsRoom(() => client.api("POST", `${path}/rematch`), signal);
  /** @returns {Promise<Duel>} */
  const read = () => client.api("GET", path);
  try {
    return await awaitDuel(client, read, signal, (found) => {
      /** @param {Duel} duel */
      function take(duel) {
        if (duel.id !== offered.id || duel.version < offered.version) return;
        if (duel.next) found(duel.next);
        else if (!duel.rematch_until || !sidesOf(duel, client.session.user)[0].wants_rematch)
          found(
            new ApiError({
              code: "duel_closed",
              detail: "The offer was declined, withdrawn or not answered.",
            }),
          );
      }
      return { take, on: { duel: ({ duel }) => take(duel) } };
    });
  } catch (error) {
    if (signal.aborted) await client.api("DELETE", `${path}/rematch`).catch(shrug);
    throw error;
  }
}

/**
 * @template T
 * @param {Client} client
 * @param {() => Promise<T>} read
 * @param {AbortSignal} signal
 * @param {(found: (outcome: string | ApiError) => void) => Follower<T>} followerFor
 * @returns {Promise<string>}
 */
async function awaitDuel(client, read, signal, followerFor) {
  signal.throwIfAborted();
  const player = client.session.user?.id ?? "";
  const done = new AbortController();
  /** @type {Topic<void>} */
  const settled = new Topic();
  /** @type {string | ApiError} */
  let outcome = "";
  /** @param {string | ApiError} value */
  function found(value) {
    outcome ||= value;
    done.abort(); // a further renewal could join the queue again
    settled.emit();
  }
  try {
    const present = new Present(client, read, done.signal);
    const follower = followerFor(found);
    follower.take(await whenThereIsRoom(read, signal));
    present.follow({ ...follower, refused: found });
    every(RENEW_MS, () => present.refresh(), done.signal, { now: false });
    await untilAs(client, player, () => outcome, [settled], signal);
  } finally {
    done.abort();
  }
  if (typeof outcome !== "string") throw outcome;
  return outcome;
}
