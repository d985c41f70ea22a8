/** @import { User } from "../api/types" */
import { h } from "./dom.js";
import { nameOf } from "./format.js";

const WAYS_IN = /^\/(login|register|reset|auth\/oidc)/;

/** @param {User} user */
export const profilePath = ({ username }) => `/u/${encodeURIComponent(username ?? "")}`;

/** @param {"/login" | "/register" | "/reset" | "/auth/oidc"} path which then returns the player to where they are now */
export function andBack(path) {
  const { pathname, search } = location;
  if (WAYS_IN.test(pathname)) return path + search;
  return pathname + search === "/" ? path : `${path}?${new URLSearchParams({ next: pathname + search })}`;
}

/** @param {User} user drawn as a tile, in a colour that follows from the id */
export function avatar(user) {
  const hash = [...user.id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  const initial = user.username?.[0].toUpperCase() ?? "?";
  return h("span", {
    class: "avatar",
    "data-value": 8 << (hash % 10),
    "data-initial": initial,
    "aria-hidden": "true",
  });
}

/** @param {User} user */
export function userLink(user) {
  const name = user.username
    ? h("a", { href: profilePath(user) }, user.username)
    : h("span", {}, nameOf(user));
  return h("span", { class: "person" }, name, user.bot && badge("bot"));
}

/** @param {string} text */
export const badge = (text) => h("span", { class: "badge" }, text);
