/** @import { Duel, Ticket } from "../../api/types" */
/** @import { Open } from "../../router.js" */
/** @import { Wording } from "../../ui/refusals.js" */
import { ensurePlayer } from "../../api/account.js";
import { shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { Present } from "../../api/present.js";
import { isOver } from "../../game/live-duel.js";
import { every } from "../../lib/timers.js";
import { navigate, refresh } from "../../router.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { cardScreen, waitingPicture } from "../../ui/card-screen.js";
import { fill, h, setText } from "../../ui/dom.js";
import { duration } from "../../ui/format.js";
import { waitOf, worded } from "../../ui/refusals.js";
import { invite } from "./pitch.js";

const RENEW_MS = 4000;
// After five seconds the server pairs anyone with anyone, so by now the queue must be empty.
const LONELY_MS = 8000;

/** @type {Wording} */
const REFUSALS = {
  rate_limited: (problem) =>
    `Leaving several duels before their start brings a short wait. You can play online again in ${waitOf(problem)}.`,
};

/** @type {Open} */
export async function queueScreen({ signal }) {
  await ensurePlayer();
  let matched = false;
  /** @type {Promise<Ticket>} */
  let latest;
  const present = new Present(() => (latest = api("PUT", "/queue").catch(worded(REFUSALS))), signal);
  const first = present.read();

  // Wait for a renewal in flight, or it could put the ticket back. A match that comes too late to be
  // cancelled is announced like any other duel.
  const leave = () => matched || latest.catch(shrug).then(() => api("DELETE", "/queue").catch(shrug));
  if (signal.aborted) leave();
  signal.addEventListener("abort", leave);
  addEventListener("pagehide", () => api("DELETE", "/queue").catch(shrug), { signal });

  /** @param {Duel} duel */
  function enter(duel) {
    if (signal.aborted || !duel.game || isOver(duel)) return;
    matched = true;
    navigate(`/d/${duel.id}`, { replace: true });
  }
  /** @param {Ticket} ticket */
  const check = (ticket) => ticket.status === "matched" && enter(ticket.duel);

  check(await first);
  present.follow({ take: check, on: { duel: ({ duel }) => enter(duel) }, refused: refresh });
  // Not a poll, which would rest while the tab is hidden.
  every(RENEW_MS, () => present.refresh(), signal, { now: false });

  const since = performance.now();
  const [waited, advice] = [h("p", { class: "stopwatch", role: "timer" }), h("div", { role: "status" })];
  every(
    250,
    () => {
      const now = performance.now();
      setText(waited, duration(now - since));
      if (now - since > LONELY_MS && !advice.hasChildNodes()) fill(advice, lonelyAdvice());
    },
    signal,
  );

  const cancel = button("Cancel", () => navigate("/duel", { replace: true }));
  return cardScreen({ title: "Finding an opponent", picture: waitingPicture() }, waited, advice, cancel);
}

const lonelyAdvice = () =>
  h(
    "div",
    { class: "advice" },
    h(
      "p",
      {},
      h("strong", {}, "Nobody else is looking right now. "),
      "Stay here to meet the next who comes, or send a link to someone you know.",
    ),
    buttonRow(
      button("Invite a friend", () => invite(), { tone: "primary" }),
      linkButton("Play solo", "/"),
    ),
  );
