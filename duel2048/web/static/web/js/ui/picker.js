import { h, setText } from "./dom.js";

/** One of a few options, in one tap. They are buttons, since radio buttons would take a game's arrow keys. */
export class Picker {
  /** @type {Map<string, HTMLElement>} */
  #notes = new Map();

  /**
   * @param {string} label
   * @param {Record<string, string>} options each value's label
   * @param {string} chosen
   * @param {(value: string) => void} listener
   */
  constructor(label, options, chosen, listener) {
    this.chosen = chosen;
    this.element = h("div", { class: "choice", role: "group", "aria-label": label });
    for (const [value, name] of Object.entries(options)) {
      const note = h("small");
      const button = h(
        "button",
        { type: "button", "aria-pressed": String(value === chosen) },
        name,
        " ",
        note,
      );
      button.addEventListener("click", () => {
        if (value === this.chosen) return;
        this.chosen = value;
        for (const other of this.element.children) other.ariaPressed = String(other === button);
        listener(value);
      });
      this.#notes.set(value, note);
      this.element.append(button);
    }
  }

  /** @param {(value: string) => string} noteFor a few words under each option */
  annotate(noteFor) {
    for (const [value, note] of this.#notes) setText(note, noteFor(value));
  }
}
