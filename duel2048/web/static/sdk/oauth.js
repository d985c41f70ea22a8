// OAuth's authorization code with PKCE (RFC 6749, 7636). The player types their password at the server only.

/** @import { Client } from "./client.js" */
import { ApiError } from "./errors.js";

/**
 * @typedef {object} App
 * @property {string} clientId any name of up to 100 characters, which the player is shown
 * @property {string} [redirectUri] where the player comes back to. In a page, the default is that page
 * @property {string} [scope] separated by spaces. The default is `play`
 */

const KEY = "signing-in";
const ANSWER_FIELDS = ["code", "state", "iss", "error", "error_description"];

/**
 * @param {Client} client
 * @param {App} app
 * @returns {Promise<string>}
 */
export async function consentAddress({ origin, store }, { clientId, redirectUri, scope = "play" }) {
  const { location } = globalThis;
  const redirect_uri = redirectUri ?? (location && location.origin + location.pathname);
  if (!clientId || !redirect_uri) throw new TypeError("Signing in needs a `clientId` and a `redirectUri`.");
  if (!crypto.subtle) throw new TypeError("Signing in needs a page on https, or on localhost.");
  const [state, code_verifier] = [secret(), secret()];
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(code_verifier));
  const app = { client_id: clientId, redirect_uri };
  store.remember(KEY, { state, form: { ...app, code_verifier } });
  const challenge = { code_challenge: base64url(new Uint8Array(digest)), code_challenge_method: "S256" };
  const query = new URLSearchParams({ response_type: "code", ...app, scope, state, ...challenge });
  return `${origin}/oauth/authorize?${query}`;
}

/**
 * @param {Client} client
 * @param {URL} address where the player came back to
 * @returns {Promise<string | null>} a token, or null if the address holds no answer
 */
export async function redeem(client, address) {
  const { code, state, iss, error, error_description } = Object.fromEntries(address.searchParams);
  if (!state || !(code || error)) return null;
  forgetAnswer(address);
  const begun = client.store.recall(KEY);
  if (state !== begun?.state)
    throw new ApiError({
      code: "invalid",
      detail: "This sign-in was not begun here, or is over. Sign in again.",
    });
  client.store.remember(KEY, null);
  // RFC 9207: a code that another server issued must not be shown to this one.
  if (iss !== client.origin)
    throw new ApiError({
      code: "invalid",
      detail: `The answer is from ${iss}, and not from ${client.origin}.`,
    });
  if (error) throw new ApiError({ code: error, detail: error_description ?? "The sign-in was refused." });
  const form = new URLSearchParams({ grant_type: "authorization_code", code, ...begun.form });
  return (await client.api("POST", "/oauth/token", form, null)).access_token;
}

/**
 * Keep the code out of the history and of links that are shared.
 * @param {URL} address
 */
function forgetAnswer(address) {
  if (address.href !== globalThis.location?.href) return;
  const bare = new URL(address);
  for (const field of ANSWER_FIELDS) bare.searchParams.delete(field);
  history.replaceState(history.state, "", bare);
}

const secret = () => base64url(crypto.getRandomValues(new Uint8Array(32)));

/** @param {Uint8Array} bytes */
const base64url = (bytes) =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
