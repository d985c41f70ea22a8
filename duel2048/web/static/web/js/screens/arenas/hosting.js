// What a host can do on their arena's page.

/** @import { Duel } from "../../api/types" */
/** @import { LiveArena } from "../../../../sdk/live-arena.js" */
import { api } from "../../api/http.js";
import { button, buttonRow, enable, linkButton } from "../../ui/buttons.js";
import { confirmed, formDialog } from "../../ui/dialogs.js";
import { h, setText } from "../../ui/dom.js";
import { count, number, playerName } from "../../ui/format.js";
import { field } from "../../ui/forms.js";
import { rowText, section } from "../../ui/lists.js";
import { liveList, whenLoaded } from "../../ui/live.js";
import { withRoom } from "../../ui/room.js";
import { estimate, inRounds } from "./formats.js";
import { keepCurrent, keepDrawn } from "./parts.js";

const MORE_MINUTES = 5;
/** @type {Record<string, string>} */
const VOIDING = {
  arena: "It will count for neither player.",
  round_robin: "It will give neither player any points.",
  swiss: "It will give neither player any points.",
  knockout:
    "It is played again while its round lasts. After that the bracket stands, and only its points and score go.",
};

/** @type {(live: LiveArena, signal: AbortSignal) => HTMLElement} */
export function hostControls(live, signal) {
  const note = h("p", { class: "soft" });
  const start = button("Start now", begin, { tone: "primary", icon: "play" });
  const extend = button(`Add ${MORE_MINUTES} minutes`, () => live.extend(MORE_MINUTES), { icon: "plus" });
  const entry = button("Close entry", () => live.change({ entry: isEntryOpen() ? "closed" : "open" }));
  const cancel = button(
    "Cancel the arena",
    () => end("Cancel this arena?", "It won’t be played.", "Cancel it"),
    { tone: "danger" },
  );
  const close = button(
    "Close early",
    () => end("Close this arena now?", "Duels under way still count.", "Close it"),
    { tone: "danger" },
  );
  const element = section("You’re the host", note, buttonRow(start, extend, entry, cancel, close));
  element.classList.add("hosting");
  const isEntryOpen = () => live.arena.entry === "open";
  const takesLateEntries = () => ["arena", "swiss"].includes(live.arena.format);

  async function begin() {
    const question = `Start with ${count(live.arena.players, "player")}?`;
    if (takesLateEntries() || (await confirmed(question, "Nobody can enter afterwards.", "Start")))
      await withRoom(() => api("POST", `/arenas/${live.arena.id}/start`));
  }

  /** @type {(question: string, consequence: string, action: string) => Promise<void>} */
  async function end(question, consequence, action) {
    if (await confirmed(question, consequence, action, "Keep it")) await live.end();
  }

  function draw() {
    const { players, rounds, rules } = live.arena;
    const [before, tooFew] = [live.phase === "scheduled", inRounds(live.arena) && players < 2];
    element.hidden = !live.isOpen;
    note.hidden = !before || !rounds;
    setText(
      note,
      tooFew
        ? "It needs two players to start."
        : `With ${count(players, "player")}: ${estimate(rounds ?? 0, rules.seconds)}.`,
    );
    start.hidden = cancel.hidden = !before;
    enable(start, !tooFew);
    close.hidden = before;
    extend.hidden = inRounds(live.arena);
    entry.hidden = !before && !takesLateEntries();
    setText(entry, isEntryOpen() ? "Close entry" : "Open entry");
  }
  keepDrawn(live, draw, signal);
  return element;
}

/** @type {(live: LiveArena, signal: AbortSignal) => HTMLElement} Its duels, newest first, each of which can be voided. */
export function hostsDuels(live, signal) {
  /** @param {AbortSignal} until */
  async function open(until) {
    const path = `/arenas/${live.arena.id}/duels?limit=5`;
    const part = await liveList(
      { path, row: (/** @type {Duel} */ duel) => row(duel, live), whenEmpty: "None yet." },
      until,
    );
    keepCurrent(live, part.refresh, until);
    return part;
  }
  const element = section("All duels", whenLoaded(open, signal));
  keepDrawn(live, () => (element.hidden = live.phase === "scheduled"), signal);
  return element;
}

/** @type {(duel: Duel, live: LiveArena) => HTMLLIElement} */
function row(duel, live) {
  const names = duel.players.map(playerName).join(" vs ");
  const link = linkButton("Open", `/d/${duel.id}`, { tone: "quiet" });
  const voider = button("Void", () => askToVoid(duel, names, live), { tone: "quiet" });
  [link.ariaLabel, voider.ariaLabel] = [`Open ${names}`, `Void ${names}`];
  return h(
    "li",
    {},
    rowText(names, resultOf(duel)),
    duel.status === "finished" && !duel.voided && voider,
    link,
  );
}

/** @param {Duel} duel */
function resultOf({ status, voided, interrupted, played, players, winner }) {
  if (status !== "finished") return status === "aborted" ? "Called off" : "Under way";
  if (voided || interrupted) return voided ? "Void" : "Interrupted";
  const best = players.find(({ user }) => user.id === winner);
  const scores = players.map(({ score }) => number(score)).join(" – ");
  return `${!played ? "Not played" : best ? `${playerName(best)} won` : "Drawn"}, ${scores}`;
}

/** @type {(duel: Duel, names: string, live: LiveArena) => Promise<string>} */
const askToVoid = ({ id }, names, live) =>
  formDialog("Void the duel", {
    fields: [
      h(
        "p",
        { class: "soft" },
        `${names}. ${VOIDING[live.arena.format]} Only a moderator can take this back.`,
      ),
      field("Reason (optional)", { name: "reason", required: false, autocomplete: "off" }),
    ],
    tone: "danger",
    submit: ({ reason }) => live.voidDuel(id, reason || undefined),
  });
