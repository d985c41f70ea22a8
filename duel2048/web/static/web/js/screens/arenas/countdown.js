/** @import { LiveArena } from "../../../../sdk/live-arena.js" */
import { msUntil } from "../../api/clock.js";
import { h, setText } from "../../ui/dom.js";
import { count, moment, timeLeft } from "../../ui/format.js";
import { roundName } from "./formats.js";
import { keepDrawn } from "./parts.js";

const DAY_MS = 24 * 3600_000;

/** @type {(live: LiveArena, signal: AbortSignal) => HTMLElement} */
export function countdown(live, signal) {
  const [label, time] = [h("span", { role: "status" }), h("b", { role: "timer" })];
  function draw() {
    const [words, figure = ""] = reading(live);
    setText(label, words);
    setText(time, figure);
  }
  keepDrawn(live, draw, signal);
  return h("div", { class: "arena-clock" }, label, time);
}

/** @type {(live: LiveArena) => [words: string, figure?: string]} */
function reading({ phase, arena }) {
  const { starts_at, ends_at, host_starts, format, round, rounds } = arena;
  const toStart = msUntil(starts_at);
  switch (phase) {
    case "scheduled":
      if (host_starts) return ["It starts when the host is ready."];
      return toStart < DAY_MS
        ? ["Starts in", timeLeft(toStart)]
        : [`Starts ${moment(starts_at)}, in`, count(Math.round(toStart / DAY_MS), "day")];
    case "running":
      if (rounds && !round) return ["Starting…"];
      if (rounds)
        return format === "knockout"
          ? ["Now playing", roundName(arena, round)]
          : ["Round", `${round} of ${rounds}`];
      return ["Ends in", timeLeft(msUntil(ends_at))];
    case "closing":
      if (rounds) return ["It has been closed. The last duels still count."];
      return ["Time is up. The last duels still count.", "0:00"];
    case "finished":
      return [`Finished ${moment(ends_at)}`];
    case "cancelled":
      return ["This arena was cancelled."];
  }
}
