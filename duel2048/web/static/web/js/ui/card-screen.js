/** @import { Screen } from "../router.js" */
/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";

/**
 * A screen that is one small card.
 * @param {object} parts
 * @param {string} parts.title
 * @param {string} [parts.text]
 * @param {Child} [parts.picture]
 * @param {...Child} more
 * @returns {Screen}
 */
export function cardScreen({ title, text, picture }, ...more) {
  const lead = text && h("p", { class: "soft" }, text);
  return {
    title,
    content: h("section", { class: "card solitary" }, picture, h("h1", {}, title), lead, ...more),
  };
}

/** Two tiles that hop in turn, for a wait. */
export const waitingPicture = () => h("div", { class: "waiting", "aria-hidden": "true" }, h("i"), h("i"));
