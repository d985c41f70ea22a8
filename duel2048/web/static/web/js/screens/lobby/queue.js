/** @import { Duel, Queues, Ticket } from "../../api/types" */
/** @import { Open } from "../../router.js" */
/** @import { Wording } from "../../ui/refusals.js" */
import { ensurePlayer } from "../../api/account.js";
import { loadConfig } from "../../api/config.js";
import { hasCode, isBusy, shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { Present } from "../../api/present.js";
import { isOver } from "../../game/live-duel.js";
import { every } from "../../lib/timers.js";
import { amendAddress, navigate, refresh } from "../../router.js";
import { button } from "../../ui/buttons.js";
import { cardScreen, waitingPicture } from "../../ui/card-screen.js";
import { byId, fill, h, setText } from "../../ui/dom.js";
import { duration, number } from "../../ui/format.js";
import { Picker } from "../../ui/picker.js";
import { WAITING_FOR_ROOM, waitOf, worded } from "../../ui/refusals.js";
import { chooseMode, chosenMode, modeOptions, termsText } from "../../ui/rules.js";
import { holdTaps } from "../../ui/taps.js";
import { levelButtons } from "../house/buttons.js";
import { playHouse } from "../house/start.js";
import { invite } from "./pitch.js";

const RENEW_MS = 4000;
const LONELY_MS = 2000;
// After five seconds the server pairs anyone with anyone, so whoever else still waits is no match.
const UNMATCHED_MS = 8000;

/** @type {Wording} */
const REFUSALS = {
  rate_limited: (problem) =>
    `Leaving several duels before their start brings a short wait. You can play online again in ${waitOf(problem)}.`,
};

/** @type {Open} */
export async function queueScreen({ query, signal }) {
  const [config] = await Promise.all([loadConfig(), ensurePlayer()]);
  if (signal.aborted) return { redirect: "/duel" };
  const modes = new Picker("Mode", modeOptions(config), chosenMode(config, query.get("mode")), changeMode);
  let matched = false;
  let askingHouse = false;
  /** @type {Promise<Ticket>} */
  let latest;

  const noRoom = h("p", { role: "status" });

  /** @returns {Promise<{mode: string, ticket: Ticket} & Partial<Queues>>} */
  async function read() {
    const mode = modes.chosen;
    latest = api("PUT", "/queue", { mode }).catch(worded(REFUSALS));
    latest.then(
      () => setText(noRoom, ""),
      (error) => isBusy(error) && setText(noRoom, WAITING_FOR_ROOM),
    );
    // A busy server leaves the counts out first.
    return { mode, ticket: await latest, ...(await api("GET", "/queue").catch(shrug)) };
  }
  const present = new Present(read, signal);

  // Wait for a renewal in flight, or it could put the ticket back. A match that comes too late to be
  // cancelled is announced like any other duel.
  const leave = () => matched || latest.catch(shrug).then(() => api("DELETE", "/queue").catch(shrug));
  signal.addEventListener("abort", leave);
  addEventListener("pagehide", () => api("DELETE", "/queue").catch(shrug), { signal });

  /** @param {Duel} duel */
  function enter(duel) {
    if (signal.aborted || !duel.game || isOver(duel) || (askingHouse && duel.kind === "house")) return;
    matched = true;
    navigate(`/d/${duel.id}`, { replace: true });
  }

  const terms = h("p", { class: "terms" });
  const [waited, advice] = [h("p", { class: "stopwatch", role: "timer" }), h("div", { role: "status" })];
  let since = performance.now();
  let alone = false;

  /** @param {Awaited<ReturnType<typeof read>>} reading */
  function take({ mode, ticket, waiting }) {
    if (ticket.status === "matched") return enter(ticket.duel);
    if (!waiting) return;
    /** @param {string} queue */
    const others = (queue) => Math.max(0, waiting[queue] - (queue === mode ? 1 : 0));
    modes.annotate((queue) => `${number(others(queue))} waiting`);
    alone = !others(mode);
  }

  /** @param {string} mode */
  function changeMode(mode) {
    chooseMode(mode);
    amendAddress(`/queue?mode=${mode}`);
    since = performance.now();
    present.refresh();
    tick();
  }

  function tick() {
    const ms = performance.now() - since;
    setText(terms, termsText({ mode: modes.chosen, rules: config.modes[modes.chosen] }));
    setText(waited, duration(ms));
    // Once made, the offer stays, so that nothing moves under a finger again.
    if (advice.hasChildNodes() || noRoom.textContent || ms < (alone ? LONELY_MS : UNMATCHED_MS)) return;
    fill(advice, offer());
    holdTaps(byId("main"));
  }

  const offer = () =>
    h(
      "div",
      { class: "advice" },
      h("p", {}, h("strong", {}, "Nobody to play yet. "), "Keep waiting, or play the house now:"),
      levelButtons(config, askHouse),
      button("Invite a friend", () => invite({ mode: modes.chosen }), { tone: "quiet", icon: "friends" }),
    );

  /** @param {string} level the server drops the ticket as it makes the duel, so a refusal leaves it */
  async function askHouse(level) {
    askingHouse = true;
    try {
      await playHouse(level, modes.chosen, { replace: true });
    } catch (error) {
      askingHouse = false;
      if (!hasCode(error, "player_busy")) throw error;
      present.refresh(); // a match came first
    }
  }

  take(await read());
  present.follow({ take, on: { duel: ({ duel }) => enter(duel) }, refused: refresh });
  // Not a poll, which would rest while the tab is hidden.
  every(RENEW_MS, () => present.refresh(), signal, { now: false });
  every(250, tick, signal);

  const cancel = button("Cancel", () => navigate("/duel", { replace: true }));
  return cardScreen(
    { title: "Finding an opponent", picture: waitingPicture() },
    modes.element,
    terms,
    waited,
    noRoom,
    advice,
    cancel,
  );
}
