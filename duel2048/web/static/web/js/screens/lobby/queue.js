/** @import { Duel, Ticket } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { ensurePlayer } from "../../api/account.js";
import { shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { socket } from "../../api/socket.js";
import { isOver } from "../../game/live-duel.js";
import { every } from "../../lib/timers.js";
import { navigate } from "../../router.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { cardScreen, waitingPicture } from "../../ui/card-screen.js";
import { fill, h, setText } from "../../ui/dom.js";
import { duration } from "../../ui/format.js";
import { invite } from "./pitch.js";

const RENEW_MS = 4000;
// After five seconds the server pairs anyone with anyone, so by now the queue must be empty.
const LONELY_MS = 8000;

/** @type {Open} */
export async function queueScreen({ signal }) {
  await ensurePlayer();
  let matched = false;
  /** @type {Promise<Ticket>} */
  let latest = api("PUT", "/queue");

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

  socket.on("duel", ({ duel }) => enter(duel), signal);
  check(await latest);

  const since = performance.now();
  let renewedAt = since;
  const [waited, advice] = [h("p", { class: "stopwatch", role: "timer" }), h("div", { role: "status" })];
  every(
    250,
    () => {
      const now = performance.now();
      setText(waited, duration(now - since));
      if (now - since > LONELY_MS && !advice.hasChildNodes()) fill(advice, lonelyAdvice());
      if (now - renewedAt < RENEW_MS) return;
      renewedAt = now;
      latest = api("PUT", "/queue");
      latest.then(check, shrug);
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
