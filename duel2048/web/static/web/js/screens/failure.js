/** @import { Open, Screen } from "../router.js" */
import { ApiError, hasCode, isBusy, isPassing } from "../api/errors.js";
import { stale } from "../api/present.js";
import { session } from "../api/session.js";
import { after } from "../lib/timers.js";
import { refresh } from "../router.js";
import { button, buttonRow, linkButton } from "../ui/buttons.js";
import { cardScreen, waitingPicture } from "../ui/card-screen.js";
import { inWords, WAITING_FOR_ROOM, waitOf } from "../ui/refusals.js";
import { bannedScreen } from "./account/banned.js";

const UNFINISHED = "A game can be watched once it is over, and a daily game once its day is.";
const SHORTEST_WAIT_MS = 3000;

/** @type {Record<string, {title: string, text: string} | undefined>} */
const REFUSALS = {
  not_found: {
    title: "Nothing here",
    text: "The link may be mistyped or cut short, or what it led to is gone. If someone sent it, ask them for it again.",
  },
  forbidden: { title: "Not on show", text: UNFINISHED },
  not_finished: { title: "Still being played", text: UNFINISHED },
};

/** @type {Open} For an address that is no screen's. */
export async function missingScreen() {
  throw new ApiError({ code: "not_found", detail: "" });
}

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
  if (session.user && hasCode(error, "banned")) return bannedScreen(session.user, error, signal);
  if (isPassing(error)) {
    stale.on(refresh, signal);
    const wait = error.problem.retry_after_ms;
    if (wait) after(Math.max(wait, SHORTEST_WAIT_MS), refresh, signal);
    if (!session.user && hasCode(error, "rate_limited")) {
      const text = `Too many visitors have come from your network. Log in, or try again in ${waitOf(error.problem)}.`;
      return cardScreen({ title: "One moment", text }, retry);
    }
    if (isBusy(error))
      return cardScreen({ title: "Waiting for room", text: WAITING_FOR_ROOM, picture: waitingPicture() });
    if (navigator.onLine) return cardScreen({ title: "One moment", text: inWords(error) }, retry);
    return cardScreen(
      { title: "You’re offline", text: "Playing needs a connection. Your games are saved." },
      retry,
    );
  }
  return cardScreen(
    { title: "That didn’t work", text: inWords(error), ...REFUSALS[error.code] },
    buttonRow(linkButton("Play 2048", "/", { tone: "primary" }), linkButton("Find a duel", "/duel")),
  );
}
