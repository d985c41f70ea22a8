/** @import { Child } from "./dom.js" */
import { button, buttonRow } from "./buttons.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";

/**
 * Text to take elsewhere, with a button that copies it.
 * @param {"Link" | "Token" | "Result"} what
 * @param {string} text
 * @param {Child} [beside] another button
 * @param {string} [label] for screen readers
 */
export function copyBox(what, text, beside, label = what === "Link" ? "Invite link" : what) {
  const attributes = { readonly: true, "aria-label": label };
  const rows = text.split("\n").length;
  const box =
    rows > 1 ? h("textarea", { ...attributes, rows }, text) : h("input", { ...attributes, value: text });
  box.addEventListener("focus", () => box.select());

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Plain HTTP has no clipboard API, but has the older way.
      box.select();
      if (!document.execCommand("copy")) return toast("Copy the selected text by hand.");
    }
    toast(`${what} copied.`);
  }

  const copier = button(`Copy ${what.toLowerCase()}`, copy, { tone: "primary", icon: "copy" });
  return h("div", { class: "stack" }, box, buttonRow(copier, beside));
}
