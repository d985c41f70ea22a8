/** @import { Child } from "./dom.js" */
import { button, buttonRow } from "./buttons.js";
import { byId, h } from "./dom.js";

/**
 * Open a modal dialog. It lives in the screen's element, and so goes when the screen does.
 * @param {string} title
 * @param {(close: (answer?: string) => void) => Child[]} content
 * @returns {Promise<string>} the answer that it was closed with; empty for Escape
 */
export function dialog(title, content) {
  const element = h("dialog", { class: "card", "aria-label": title }, h("h2", {}, title));
  element.append(h("div", { class: "stack" }, ...content((answer = "") => element.close(answer))));
  byId("main").append(element);
  element.showModal();
  return new Promise((resolve) =>
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue);
    }),
  );
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} action the label of the button that agrees
 */
export async function confirmed(question, consequence, action) {
  const answer = await dialog(question, (close) => [
    h("p", { class: "soft" }, consequence),
    buttonRow(
      button("Cancel", close),
      button(action, () => close("yes"), { tone: "primary" }),
    ),
  ]);
  return answer === "yes";
}
