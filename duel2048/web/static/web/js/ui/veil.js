/** @import { Child } from "./dom.js" */
import { announce } from "./announcer.js";
import { fill, h } from "./dom.js";
import { holdTaps } from "./taps.js";

/**
 * @typedef {object} Message
 * @property {string} title
 * @property {string} [text]
 * @property {Child[]} [more]
 * @property {"win" | "end" | "count" | "sheer"} [mood]
 */

/** A message over the board, or by it: a countdown, a result, a question. */
export class Veil {
  #key = "";
  #choices = "";
  #home;

  /**
   * @param {HTMLElement} home where the keyboard's focus goes when the veil has no use for it
   * @param {"veil" | "epilogue"} [look] an epilogue leaves the board in view
   */
  constructor(home, look = "veil") {
    this.element = h("div", { class: look, hidden: true });
    this.#home = home;
  }

  /**
   * Safe to call on every tick: a message that reads the same is left alone, with its focus.
   * @param {Message | null} message
   */
  show(message) {
    const parts = message
      ? [h("h2", {}, message.title), message.text && h("p", {}, message.text), ...(message.more ?? [])]
      : [];
    const content = h("div", { class: "veil-content" }, ...parts);
    // The line that says why fills itself in, which is no cause to move the focus or to say it all again.
    const key = Array.from(content.querySelectorAll(":scope > :not(.why)"), (it) => it.textContent).join("");
    if (key === this.#key) return;
    this.#key = key;

    const choices = Array.from(content.querySelectorAll("a, button"), (it) => it.textContent).join();
    if (choices !== this.#choices) holdTaps(this.element);
    this.#choices = choices;

    const { activeElement } = document;
    const mayMoveFocus = !activeElement?.closest("dialog");
    const hadFocus = this.element.contains(activeElement);
    fill(this.element, content);
    this.element.hidden = !message;
    this.element.dataset.mood = message?.mood ?? "";
    if (message)
      announce(
        Array.from(content.querySelectorAll("h2, p:not(.why)"), (line) => line.textContent).join(". "),
        "veil",
      );

    const first = content.querySelector(".primary") ?? (hadFocus && this.#home);
    if (mayMoveFocus && first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
}
