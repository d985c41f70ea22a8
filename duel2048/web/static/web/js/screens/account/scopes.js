// What a token may do, in a player's words.

import { h } from "../../ui/dom.js";

/** @type {Record<string, string>} */
const POWERS = {
  read: "See your profile, games, duels and invites",
  play: "Play, invite, react and report as you, which can change your rating",
  social: "See and change whom you follow and block, and who may challenge you",
  organise: "Create and manage arenas",
  moderate: "Read cases and act on them, as a moderator",
};

/** @param {string[]} scopes each but `watch` includes `read`, listed or not */
const withRead = (scopes) => (scopes.includes("watch") ? scopes : [...new Set(["read", ...scopes])]);

/** @param {string[]} scopes */
export const powersList = (scopes) =>
  h("ul", { class: "powers" }, ...withRead(scopes).map((scope) => h("li", {}, POWERS[scope] ?? scope)));

/** @param {string[]} scopes */
export const scopeNames = (scopes) => withRead(scopes).join(", ");

/** @param {boolean} isModerator */
export function scopeChoice(isModerator) {
  const offered = Object.keys(POWERS).filter((scope) => isModerator || scope !== "moderate");
  const boxes = offered.map((value) =>
    h("input", {
      type: "checkbox",
      value,
      checked: value === "read" || value === "play",
      disabled: value === "read",
    }),
  );
  const element = h(
    "fieldset",
    { class: "scopes" },
    h("legend", {}, "It can"),
    ...boxes.map((box) => h("label", {}, box, POWERS[box.value])),
  );
  return {
    element,
    chosen: () => boxes.filter((box) => box.checked && !box.disabled).map((box) => box.value),
  };
}
