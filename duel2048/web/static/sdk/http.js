/** @import { Client } from "./client.js" */
import { ApiError, unreachable } from "./errors.js";

/** @typedef {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} Method */

export const BASE = "/api/v1";
const TIMEOUT_MS = 20_000;

/**
 * @param {Client} client
 * @param {Method} method
 * @param {string} path
 * @param {object | undefined} body
 * @param {string | null} token
 * @returns {Promise<any>}
 */
export async function request({ origin, session, clock, busy }, method, path, body, token) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const isForm = body instanceof URLSearchParams;
  if (body && !isForm) headers.set("Content-Type", "application/json");

  const askedAt = performance.now();
  let reply, content;
  try {
    reply = await fetch(address(origin, path), {
      method,
      headers,
      body: isForm ? body : body && JSON.stringify(body),
      keepalive: method === "DELETE", // a withdrawal must outlive the tab that sent it
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    content = await contentOf(reply);
  } catch (cause) {
    throw unreachable(cause); // a proxy's own error page ends here too
  }
  if (content?.server_time) clock.observe(content.server_time, askedAt);
  if (reply.ok) return content;
  if (!content?.code) throw unreachable(); // and so does its JSON
  if (token && token === session.token) {
    if (content.code === "unauthenticated") session.set(null);
    if (content.code === "banned") session.setBan({ until: content.until ?? null });
  }
  if (content.cause === "busy") busy.emit(content);
  throw new ApiError(content);
}

/**
 * Each row of a list, a page at a time.
 * @param {Client} client
 * @param {string} path
 * @returns {AsyncGenerator<any, void>}
 */
export async function* rowsOf(client, path) {
  for (let next = path; next;) {
    const page = await client.api("GET", next);
    yield* page.results;
    next = page.next;
  }
}

/** @param {Response} reply */
async function contentOf(reply) {
  const text = await reply.text();
  if (reply.headers.get("Content-Type")?.startsWith("text/csv")) return text;
  return text ? JSON.parse(text) : null;
}

/**
 * `next` is absolute, and names the server's public address, which need not be the one that this client uses.
 * @param {string} origin
 * @param {string} path
 */
function address(origin, path) {
  const { pathname, search } = new URL(path, origin);
  return origin + (pathname.startsWith(BASE) ? "" : BASE) + pathname + search;
}
