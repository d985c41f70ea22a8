// Entering an arena, waiting in it, and pausing. A player waits only while they are on the arena's page.

/** @import { Arena } from "../../api/types" */
/** @import { LiveArena } from "../../../../sdk/live-arena.js" */
/** @import { Child } from "../../ui/dom.js" */
import { ensurePlayer, isMe } from "../../api/account.js";
import { client } from "../../api/client.js";
import { ApiError, isBusy, shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { stayAwake } from "../../lib/awake.js";
import { after } from "../../lib/timers.js";
import { keepHere, keptHere, navigate } from "../../router.js";
import { button, buttonRow } from "../../ui/buttons.js";
import { byId, fill, h } from "../../ui/dom.js";
import { count, number, playerName } from "../../ui/format.js";
import { field, form } from "../../ui/forms.js";
import { toast } from "../../ui/notices.js";
import { inWords, WAITING_FOR_ROOM, waitOf, worded } from "../../ui/refusals.js";
import { withRoom } from "../../ui/room.js";
import { holdTaps } from "../../ui/taps.js";
import { inRounds } from "./formats.js";
import { keepDrawn } from "./parts.js";

// Kept with the step of the history, so that it outlasts a reload and is in no link that gets shared.
const WAITING = "waiting in the arena";

const BUSY_SHOWN_MS = 8000; // longer than a full server asks anyone to wait

const refusals = worded({
  rate_limited: (problem) =>
    `Missing several duels brings a short wait. You can play on in ${waitOf(problem)}.`,
});

/** @param {string} id an arena to go back to, and wait in for the next duel */
export function playOn(id) {
  navigate(`/a/${id}`, { replace: true });
  keepHere(WAITING, 1);
}

/** @type {(live: LiveArena, signal: AbortSignal) => HTMLElement} */
export function entry(live, signal) {
  const { id, bots, url, host } = live.arena;
  const element = h("div", { class: "entry" });
  /** @type {AbortController | null} */
  let waiting = null;
  let refusedAsBusy = 0; // lately
  let [trouble, shown, entered, hadRow, barred] = ["", "", false, false, false];

  /** @param {string} [nickname] a refusal is thrown, so that a form can show it beside its field */
  async function join(nickname) {
    await withRoom(ensurePlayer);
    try {
      await api("PUT", "/queue", { arena: id, nickname }).catch(refusals);
    } catch (error) {
      if (!isBusy(error)) throw error;
      return wait(nickname);
    }
    entered = true;
    if (signal.aborted) await api("DELETE", "/queue");
    else wait();
  }

  /** @param {string} [nickname] one that the server has yet to take */
  async function wait(nickname) {
    const mine = (waiting = new AbortController());
    trouble = "";
    keepHere(WAITING, 1);
    // A phone that locks lets its ticket lapse.
    stayAwake(AbortSignal.any([signal, mine.signal]));
    draw();
    try {
      const next = await live.nextDuel({ nickname, signal: mine.signal });
      if (signal.aborted) return;
      waiting = null;
      if (next) return navigate(`/d/${next.duel.id}`, { replace: true });
    } catch (error) {
      if (signal.aborted || mine.signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      trouble = inWords(error);
      barred = error.code === "forbidden";
    }
    pause();
  }

  function pause() {
    waiting?.abort();
    waiting = null;
    keepHere(WAITING, 0);
    draw();
  }

  /** @returns {Child[]} */
  function content() {
    const { me } = live.arena;
    /** @param {string} text */
    const note = (text) => h("p", { role: "status" }, text);
    hadRow ||= Boolean(me);
    if (!live.isOpen) {
      return [
        live.phase === "finished" &&
          me &&
          note(`You came no. ${number(me.rank)}, with ${count(me.points, "point")}.`),
      ];
    }
    if (me?.next?.step === "out") return [note("You’re out. Stay to see who wins.")];
    if (hadRow && !me) return [note("You’ve been removed from this arena.")];
    if (!me && !waiting && live.arena.entry === "closed")
      return [note("Entry is closed, but you can watch.")];
    if (bots)
      return [note("This arena is for bots. Enter one with:"), h("code", {}, `duel2048 bot --arena ${url}`)];
    if (waiting) {
      const mayPause = live.phase === "scheduled" || !inRounds(live.arena);
      return [
        h(
          "p",
          { role: "status" },
          h("i", { class: "spinner" }),
          refusedAsBusy ? WAITING_FOR_ROOM : whileWaiting(live),
        ),
        mayPause && buttonRow(button("Pause", pause, { icon: "pause" })),
      ];
    }
    if (barred) return [note(trouble)];
    if (me?.state === "playing") {
      const go = button("Go to it", join, { tone: "primary", icon: "play" });
      return [note(trouble || "You’re in a duel."), buttonRow(go)];
    }
    if (me || entered)
      return [note(trouble || whilePaused(live.arena)), joinForm("Resume", join, me?.nickname)];
    return [trouble && note(trouble), joinForm(isMe(host) ? "Join as a player" : "Join", join)];
  }

  function draw() {
    const drawn = h("div", {}, ...content());
    const key = `${drawn.textContent} ${drawn.querySelector("input")?.value}`;
    if (key === shown) return;
    shown = key;
    const hadFocus = element.contains(document.activeElement);
    fill(element, ...drawn.childNodes);
    if (element.isConnected) holdTaps(element);
    if (hadFocus) (element.querySelector("button") ?? byId("main")).focus({ preventScroll: true });
  }

  /** @param {number} change */
  function countBusy(change) {
    refusedAsBusy += change;
    draw();
  }
  client.busy.on(() => {
    countBusy(1);
    after(BUSY_SHOWN_MS, () => countBusy(-1), signal);
  }, signal);

  signal.addEventListener("abort", () => {
    if (waiting && live.isOpen && location.pathname !== `/a/${id}`)
      toast(
        inRounds(live.arena)
          ? "Be back on the arena’s page for your next round."
          : "You’re paused until you go back to the arena.",
      );
  });
  addEventListener("pagehide", () => waiting && api("DELETE", "/queue").catch(shrug), { signal });
  // In rounds, whoever has a duel to come and opens the page has come for it.
  const isExpected =
    live.arena.me?.next && live.arena.me.next.step !== "out" && live.arena.me.state !== "playing";
  if ((keptHere(WAITING) ?? (isExpected && !bots)) && session.user && live.isOpen && !signal.aborted) wait();
  keepDrawn(live, draw, signal);
  return element;
}

/** @param {LiveArena} live */
function whileWaiting({ phase, arena: { me, round, rounds } }) {
  if (phase === "scheduled") return "You’re in. Stay here for the start.";
  if (!rounds) return "Finding your next opponent…";
  const { step, opponent, nickname = null } = me?.next ?? {};
  if (opponent) return `You meet ${playerName({ user: opponent, nickname })}. They have a minute to come.`;
  const after = round < rounds ? "Stay here for the next round." : "The last duels are being played.";
  return step === "bye" ? `You have a bye in this round. ${after}` : after;
}

/** @param {Arena} arena */
const whilePaused = (arena) =>
  inRounds(arena)
    ? "You’re paused. If you aren’t waiting here for a round, your opponent wins it."
    : "You’re paused. Your points stay.";

/**
 * @param {string} action
 * @param {(nickname?: string) => Promise<void>} join
 * @param {string | null} [current] the nickname that the player has so far
 */
function joinForm(action, join, current) {
  const input = {
    name: "nickname",
    value: current ?? "",
    required: false,
    autocomplete: "nickname",
    spellcheck: "false",
  };
  return form({
    fields: [field("Your nickname", input, { hint: "Shown in this arena only." })],
    action,
    blame: { username_taken: "nickname" },
    submit: ({ nickname }) => join(nickname),
  });
}
