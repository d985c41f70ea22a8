import { observeServerTime } from "./clock.js";
import { ApiError, unreachable } from "./errors.js";
import { session } from "./session.js";

export const BASE = "/api/v1";
const TIMEOUT_MS = 20_000;

/**
 * Call the REST API as the session's user. Throws ApiError.
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path below /api/v1, or a list's `next`
 * @param {object} [body]
 * @param {string | null} [token] to call as someone else, or as nobody
 * @returns {Promise<any>} null for a 204
 */
export async function api(method, path, body, token = session.token) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");

  const askedAt = performance.now();
  let reply, content;
  try {
    reply = await fetch(address(path), {
      method,
      headers,
      body: body && JSON.stringify(body),
      keepalive: method === "DELETE", // a withdrawal must outlive the tab that sent it
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    content = reply.status === 204 ? null : await reply.json();
  } catch {
    throw unreachable(); // a proxy's own error page ends here too
  }
  if (content?.server_time) observeServerTime(content.server_time, askedAt);
  if (reply.ok) return content;
  if (token && token === session.token) {
    if (content.code === "unauthenticated") session.set(null);
    if (content.code === "banned") session.setBan({ until: content.until ?? null });
  }
  throw new ApiError(content);
}

/**
 * `next` is absolute, and names the server's public address, which need not be the one that this page uses.
 * @param {string} path
 */
function address(path) {
  const { pathname, search } = new URL(path, location.origin);
  return (pathname.startsWith(BASE) ? "" : BASE) + pathname + search;
}
