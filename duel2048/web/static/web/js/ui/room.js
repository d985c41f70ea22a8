import { whenThereIsRoom } from "../../../sdk/waiting.js";
import { isBusy } from "../api/errors.js";
import { navigated } from "../router.js";
import { button } from "./buttons.js";
import { waitingPicture } from "./card-screen.js";
import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { WAITING_FOR_ROOM } from "./refusals.js";

/**
 * Make a call that a player asked for. If the server is full, say so and repeat it until there is room.
 * Throws an AbortError if they cancel, or go to another screen.
 * @template T
 * @param {() => Promise<T>} call
 * @returns {Promise<T>}
 */
export async function withRoom(call) {
  const waiting = new AbortController();
  const { signal } = waiting;
  navigated.on(() => waiting.abort(), signal);
  let told = false;

  async function tell() {
    told = true;
    await dialog("Waiting for room", (close) => {
      signal.addEventListener("abort", () => close());
      return [waitingPicture(), h("p", { class: "soft" }, WAITING_FOR_ROOM), button("Cancel", close)];
    });
    waiting.abort();
  }

  /** @type {(error: unknown) => never} */
  function refused(error) {
    if (isBusy(error) && !told && !signal.aborted) tell();
    throw error;
  }

  try {
    return await whenThereIsRoom(() => call().catch(refused), signal);
  } finally {
    waiting.abort();
  }
}
