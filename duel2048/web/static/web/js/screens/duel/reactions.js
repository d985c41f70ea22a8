/** @import { LiveDuel } from "../../game/live-duel.js" */
/** @import { Scoreboard } from "./scoreboard.js" */
import { socket } from "../../api/socket.js";
import { h } from "../../ui/dom.js";
import { onKey } from "../../ui/keys.js";
import { complain } from "../../ui/notices.js";
import { worded } from "../../ui/refusals.js";

/**
 * A button for each emoji that the server allows. The digit keys send the first nine.
 * @param {LiveDuel} live
 * @param {string[]} allowed
 * @param {Scoreboard} scoreboard
 * @param {AbortSignal} signal
 */
export function reactionBar(live, allowed, scoreboard, signal) {
  /** @param {string} emoji */
  const send = (emoji) =>
    socket
      .request({ type: "react", duel: live.duel.id, emoji })
      .then(() => scoreboard.react(live.sides[0].user.id, emoji))
      .catch(worded({ rate_limited: () => "That’s enough emoji for a few seconds." }))
      .catch(complain);

  onKey((event) => {
    const emoji = allowed[Number(event.code.replace("Digit", "")) - 1];
    if (emoji && !event.repeat) send(emoji);
  }, signal);

  const buttons = allowed.map((emoji) => h("button", { type: "button", onclick: () => send(emoji) }, emoji));
  return h("div", { class: "reactions", role: "group", "aria-label": "Send an emoji" }, ...buttons);
}
