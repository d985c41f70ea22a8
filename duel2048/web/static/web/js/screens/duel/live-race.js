/** @import { LiveDuel } from "../../game/live-duel.js" */
/** @import { Point } from "../../ui/race-plot.js" */
import { msUntil } from "../../api/clock.js";
import { every } from "../../lib/timers.js";
import { duration } from "../../ui/format.js";
import { RacePlot } from "../../ui/race-plot.js";

const SAMPLE_MS = 500;

/**
 * The score race as this page has seen it. What came before it opened is one straight line, since moves
 * are secret until the end.
 * @param {LiveDuel} live
 * @param {AbortSignal} signal
 */
export function liveRace(live, signal) {
  const plot = new RacePlot("Both scores over time", duration);
  /** @type {Point[][]} */
  const series = [[[0, 0]], [[0, 0]]];
  const length = live.lengthMs;
  let ended = false;

  function sample() {
    const { starts_at, finished_at } = live.duel;
    if (ended || !starts_at || msUntil(starts_at) > 0) return;
    const ms = finished_at ? Date.parse(finished_at) - Date.parse(starts_at) : -msUntil(starts_at);
    live.sides.forEach(({ score }, side) => series[side].push([Math.max(0, ms), score]));
    plot.draw(series, length);
    ended = Boolean(finished_at);
  }

  plot.draw(series, length);
  every(SAMPLE_MS, sample, signal);
  return plot.element;
}
