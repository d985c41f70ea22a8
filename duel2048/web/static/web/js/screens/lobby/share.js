import { button, buttonRow } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/notices.js";

/** @param {string} url shown with buttons to copy it and, where the device can, to share it */
export function shareBox(url) {
  const box = h("input", {
    readonly: true,
    value: url,
    "aria-label": "Invite link",
  });
  box.addEventListener("focus", () => box.select());

  async function copy() {
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      // Plain HTTP has no clipboard API, but has the older way.
      box.select();
      if (!document.execCommand("copy")) return toast("Copy the selected link by hand.");
    }
    toast("Link copied.");
  }

  // Sharing fails when the user closes the sheet, which needs no answer.
  const share = () => navigator.share({ text: "Duel me at 2048!", url }).catch(() => {});

  return h(
    "div",
    { class: "stack" },
    box,
    buttonRow(
      button("Copy link", copy, { tone: "primary", icon: "copy" }),
      "share" in navigator && button("Share", share, { icon: "share" }),
    ),
  );
}
