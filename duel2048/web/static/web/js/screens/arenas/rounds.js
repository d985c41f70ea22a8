// A tournament's rounds: a bracket, a cross table, or one round at a time.

/** @import { Arena, Round } from "../../api/types" */
/** @import { LiveArena } from "../../../../sdk/live-arena.js" */
import { button, enable } from "../../ui/buttons.js";
import { h, setText } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { livePart, whenLoaded } from "../../ui/live.js";
import { bracket } from "./bracket.js";
import { crossTable } from "./cross-table.js";
import { roundName } from "./formats.js";
import { pairingBox } from "./pairing.js";
import { keepCurrent, keepDrawn } from "./parts.js";

const BRACKET_ROUNDS = { page: 5, projector: 4 }; // the last 32 players, or as many as a room can read
const PAIRS_SHOWN = { page: 100, projector: 16 };

/** @type {(arena: Arena, roomy: boolean) => number} */
const firstRoundOfBracket = ({ rounds }, roomy) =>
  Math.max(1, (rounds ?? 0) - BRACKET_ROUNDS[roomy ? "projector" : "page"] + 1);

/** @type {(arena: Arena, roomy: boolean) => boolean} */
export const hasBracket = (arena, roomy) =>
  arena.format === "knockout" && arena.round >= firstRoundOfBracket(arena, roomy);

/**
 * @param {LiveArena} live
 * @param {AbortSignal} signal
 * @param {{roomy: boolean}} look `roomy` is for a projector, with nothing to press
 */
export function rounds(live, signal, { roomy }) {
  let chosen = 0; // a round to look back at, or 0 to follow the latest
  let refresh = () => {};
  const shownRound = () => chosen || live.arena.round;
  const firstOfBracket = () => firstRoundOfBracket(live.arena, roomy);
  const view = () => {
    if (live.arena.format === "round_robin") return "Cross table";
    return hasBracket(live.arena, roomy) ? "Bracket" : "Round";
  };

  /** @returns {Promise<Round[]>} */
  async function read() {
    if (!live.arena.round) return [];
    if (view() === "Round") return live.rounds(shownRound());
    if (view() === "Cross table" || firstOfBracket() === 1) return live.rounds();
    const numbers = Array.from(
      { length: live.arena.round - firstOfBracket() + 1 },
      (_, index) => firstOfBracket() + index,
    );
    return (await Promise.all(numbers.map((number) => live.rounds(number)))).flat();
  }

  /** @param {Round[]} found */
  function draw(found) {
    if (!found.length) return [];
    if (view() === "Cross table") return [crossTable(found, roomy)];
    if (view() === "Bracket" && found[0].round === firstOfBracket())
      return [bracket(live.arena, found, roomy)];
    const { pairings } = found[0];
    const shown = pairings.slice(0, PAIRS_SHOWN[roomy ? "projector" : "page"]);
    const rest = pairings.length - shown.length;
    const list = h(
      "ol",
      { class: "pairings" },
      ...shown.map((pairing) => h("li", {}, pairingBox(pairing, roomy))),
    );
    list.style.setProperty("--lines", String(Math.ceil(shown.length / 2) * 2.6));
    return [list, rest > 0 && h("p", { class: "hint" }, `And ${count(rest, "more pair")}.`)];
  }

  /** @param {AbortSignal} until */
  async function open(until) {
    const part = await livePart({ read, draw }, until);
    refresh = part.refresh;
    keepCurrent(
      live,
      refresh,
      until,
      () => live.arena.players * (view() === "Cross table" ? live.arena.round / 5 : 1),
    );
    return part;
  }

  /** @param {number} by */
  function turn(by) {
    chosen = (shownRound() + by) % live.arena.round;
    return refresh();
  }

  const title = h("h2");
  const earlier = button("Earlier round", () => turn(-1), { tone: "quiet", icon: "back", iconOnly: true });
  const later = button("Later round", () => turn(1), { tone: "quiet", icon: "forward", iconOnly: true });
  const scroller = h(
    "div",
    { class: "scroller", role: "group", "aria-label": "Pairings", tabindex: 0 },
    whenLoaded(open, signal),
  );
  const element = h("section", { class: "card rounds" }, h("header", {}, title, earlier, later), scroller);
  let scrolledTo = 0;
  function drawFrame() {
    const column = scroller.querySelector(".bracket > .latest");
    if (column instanceof HTMLElement && column.offsetLeft !== scrolledTo)
      scroller.scrollLeft = scrolledTo = column.offsetLeft;
    element.hidden = !live.arena.round;
    setText(title, view() === "Round" ? roundName(live.arena, shownRound()) : view());
    earlier.hidden = later.hidden = roomy || view() !== "Round";
    enable(earlier, shownRound() > 1);
    enable(later, shownRound() < live.arena.round);
  }
  keepDrawn(live, drawFrame, signal);
  return element;
}
