// The only way that this client makes elements. A string child is always text, never markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes] a function listens to the event of its name: `{onclick: start}`
 * @param {...Child} children
 */
export const h = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * For text that is written far more often than it changes.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} id an element of the page's shell */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Play an animation, unless the user has asked for less motion.
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} options
 * @returns {Promise<void>} settles when it is over
 */
export async function animate(element, keyframes, options) {
  if (!stillness.matches) await Promise.allSettled([element.animate(keyframes, options).finished]);
}
