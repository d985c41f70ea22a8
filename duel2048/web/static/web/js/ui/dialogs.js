/** @import { Child } from "./dom.js" */
import { button, buttonRow } from "./buttons.js";
import { byId, h } from "./dom.js";
import { form } from "./forms.js";
import { holdSecondTap, holdTaps } from "./taps.js";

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
  holdTaps(element);
  return new Promise((resolve) =>
    element.addEventListener("close", () => {
      element.remove();
      holdSecondTap(byId("main"));
      resolve(element.returnValue);
    }),
  );
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} action the label of the button that agrees
 * @param {string} [refusal] and of the one that does not
 */
export async function confirmed(question, consequence, action, refusal = "Cancel") {
  const answer = await dialog(question, (close) => [
    h("p", { class: "soft" }, consequence),
    buttonRow(
      button(refusal, close),
      button(action, () => close("yes"), { tone: "primary" }),
    ),
  ]);
  return answer === "yes";
}

/**
 * @param {string} title also the label of the button that submits
 * @param {Omit<Parameters<typeof form>[0], "action">} options
 */
export const formDialog = (title, { submit, ...options }) =>
  dialog(title, (close) => [
    form({
      ...options,
      action: title,
      beside: button("Cancel", close),
      submit: (values) => submit(values).then(() => close()),
    }),
  ]);
