/** @import { Screen } from "../router.js" */
import { ApiError, isPassing } from "../api/errors.js";
import { socket } from "../api/socket.js";
import { refresh } from "../router.js";
import { button, buttonRow, linkButton } from "../ui/buttons.js";
import { cardScreen } from "../ui/card-screen.js";

/** @type {Record<string, {title: string, text?: string} | undefined>} */
const REFUSALS = {
  not_found: { title: "Nothing here", text: "The link may be cut short, or what it led to is gone." },
  forbidden: { title: "Not on show", text: "A game can be watched once it is over." },
  not_finished: { title: "Still being played", text: "A game can be watched once it is over." },
  banned: { title: "This account is banned" },
};

/**
 * What stands in for a screen that could not be opened.
 * @param {unknown} error
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function failureScreen(error, signal) {
  const retry = button("Try again", refresh, { tone: "primary" });
  if (!(error instanceof ApiError)) {
    reportError(error);
    return cardScreen({ title: "Something went wrong" }, retry);
  }
  if (isPassing(error)) {
    socket.on("hello", refresh, signal);
    const title = navigator.onLine ? "One moment" : "You’re offline";
    const cause = navigator.onLine ? error.message : "Playing needs a connection.";
    return cardScreen({ title, text: `${cause} Your games are saved.` }, retry);
  }
  const way =
    error.code === "banned"
      ? linkButton("Switch account", "/login")
      : linkButton("Play 2048", "/", { tone: "primary" });
  return cardScreen(
    { title: "That didn’t work", text: error.message, ...REFUSALS[error.code] },
    buttonRow(way),
  );
}
