/** @import { IconName } from "./icons.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { complain } from "./notices.js";

/**
 * @typedef {object} Look
 * @property {"primary" | "plain" | "quiet" | "danger"} [tone]
 * @property {IconName} [icon]
 * @property {boolean} [iconOnly] the label is then for screen readers and a tooltip
 */

/** @type {(label: string, look: Look) => (Node | undefined)[]} */
const face = (label, look) => [
  look.icon && icon(look.icon),
  h("span", { class: look.iconOnly && "unseen" }, label),
];

/** @type {(label: string, look: Look) => import("./dom.js").Attributes} */
const dress = (label, { tone = "plain", iconOnly }) => ({
  class: `button ${tone}${iconOnly ? " square" : ""}`,
  title: iconOnly && label,
});

/**
 * A button that ignores presses while its action runs, and shows a refusal as a toast.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Look} [look]
 */
export function button(label, action, look = {}) {
  let busy = false;
  async function onclick() {
    if (busy || element.ariaDisabled === "true") return;
    busy = true;
    try {
      await action();
    } catch (error) {
      complain(error);
    } finally {
      busy = false;
    }
  }
  const element = h("button", { type: "button", onclick, ...dress(label, look) }, ...face(label, look));
  return element;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLButtonElement} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  element.setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {string} label
 * @param {string} href
 * @param {Look} [look]
 */
export const linkButton = (label, href, look = {}) =>
  h("a", { href, ...dress(label, look) }, ...face(label, look));

/** @param {...import("./dom.js").Child} buttons */
export const buttonRow = (...buttons) => h("div", { class: "button-row" }, ...buttons);
