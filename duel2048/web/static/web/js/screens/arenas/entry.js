// Entering an arena, waiting in it, and pausing. A player waits only while they are on the arena's page.

/** @import { LiveArena } from "../../../../sdk/live-arena.js" */
/** @import { Child } from "../../ui/dom.js" */
import { ensurePlayer } from "../../api/account.js";
import { ApiError, shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { keepHere, keptHere, navigate } from "../../router.js";
import { button, buttonRow } from "../../ui/buttons.js";
import { byId, fill, h } from "../../ui/dom.js";
import { count, number } from "../../ui/format.js";
import { field, form } from "../../ui/forms.js";
import { toast } from "../../ui/notices.js";
import { inWords, waitOf, worded } from "../../ui/refusals.js";
import { holdTaps } from "../../ui/taps.js";
import { keepDrawn } from "./parts.js";

// Kept with the step of the history, so that it outlasts a reload and is in no link that gets shared.
const WAITING = "waiting in the arena";

const refusals = worded({
  rate_limited: (problem) =>
    `Missing several duels brings a short wait. You can play on in ${waitOf(problem)}.`,
  arena_closed: () => "This arena is over.",
});

/** @param {string} id an arena to go back to, and wait in for the next duel */
export function playOn(id) {
  navigate(`/a/${id}`, { replace: true });
  keepHere(WAITING, 1);
}

/** @type {(live: LiveArena, signal: AbortSignal) => HTMLElement} */
export function entry(live, signal) {
  const { id, bots, url } = live.arena;
  const element = h("div", { class: "entry" });
  /** @type {AbortController | null} */
  let waiting = null;
  let [trouble, shown, entered] = ["", "", false];

  /** @param {string} [nickname] a refusal is thrown, so that a form can show it beside its field */
  async function join(nickname) {
    await ensurePlayer();
    await api("PUT", "/queue", { arena: id, nickname }).catch(refusals);
    entered = true;
    if (signal.aborted) await api("DELETE", "/queue");
    else wait();
  }

  async function wait() {
    const mine = (waiting = new AbortController());
    trouble = "";
    keepHere(WAITING, 1);
    draw();
    try {
      const next = await live.nextDuel({ signal: mine.signal });
      if (signal.aborted) return;
      waiting = null;
      if (next) return navigate(`/d/${next.duel.id}`, { replace: true });
    } catch (error) {
      if (signal.aborted || mine.signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      trouble = inWords(error);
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
    if (!live.isOpen) {
      return [
        live.phase === "finished" &&
          me &&
          note(`You came no. ${number(me.rank)}, with ${count(me.points, "point")}.`),
      ];
    }
    if (bots)
      return [note("This arena is for bots. Enter one with:"), h("code", {}, `duel2048 bot --arena ${url}`)];
    if (waiting) {
      const text =
        live.phase === "scheduled" ? "You’re in. Stay here for the start." : "Finding your next opponent…";
      return [
        h("p", { role: "status" }, h("i", { class: "spinner" }), text),
        buttonRow(button("Pause", pause, { icon: "pause" })),
      ];
    }
    if (me || entered) {
      const playing = me?.state === "playing";
      const text = playing ? "You’re in a duel." : "You’re paused. Your points stay.";
      return [
        note(trouble || text),
        buttonRow(button(playing ? "Go to it" : "Resume", join, { tone: "primary", icon: "play" })),
      ];
    }
    return [trouble && note(trouble), joinForm(join)];
  }

  function draw() {
    const drawn = h("div", {}, ...content());
    if (drawn.textContent === shown) return;
    shown = drawn.textContent ?? "";
    const hadFocus = element.contains(document.activeElement);
    fill(element, ...drawn.childNodes);
    if (element.isConnected) holdTaps(element);
    if (hadFocus) (element.querySelector("button") ?? byId("main")).focus({ preventScroll: true });
  }

  signal.addEventListener("abort", () => {
    if (waiting && live.isOpen && location.pathname !== `/a/${id}`)
      toast("You’re paused until you go back to the arena.");
  });
  addEventListener("pagehide", () => waiting && api("DELETE", "/queue").catch(shrug), { signal });
  if (keptHere(WAITING) && session.user && live.isOpen && !signal.aborted) wait();
  keepDrawn(live, draw, signal);
  return element;
}

/** @param {(nickname?: string) => Promise<void>} join */
function joinForm(join) {
  const input = {
    name: "nickname",
    required: false,
    autocomplete: "nickname",
    spellcheck: "false",
    maxlength: 30,
  };
  const hint = "Shown in this arena only. Letters A–Z, digits, _ and -.";
  return form({
    fields: [(session.user?.guest ?? true) && field("Your nickname", input, { hint })],
    action: "Join",
    blame: { username_taken: "nickname" },
    submit: ({ nickname }) => join(nickname?.trim().replace(/\s+/g, "_")),
  });
}
