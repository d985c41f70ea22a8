// A player's rating and accuracy over time.

/** @import { GameAccuracy, Page, Profile, RatingPoint } from "../../api/types" */
import { client } from "../../api/client.js";
import { api } from "../../api/http.js";
import { after } from "../../lib/timers.js";
import { h, svg } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { section } from "../../ui/lists.js";
import { livePart } from "../../ui/live.js";
import { isResult } from "./history.js";

const PENDING_MS = 2000;
const DAYS = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" });

/**
 * @param {Profile} profile
 * @param {AbortSignal} signal
 */
export async function trends({ username }, signal) {
  let waiting = false;

  async function read() {
    /** @type {[Page<RatingPoint>, GameAccuracy[]]} */
    const [ratings, games] = await Promise.all([
      api("GET", `/users/${username}/ratings?limit=100`),
      client.analyses.accuracy(username ?? ""),
    ]);
    if (!waiting && games.some(({ pending }) => pending)) {
      waiting = true;
      after(PENDING_MS, readAgain, signal);
    }
    return { ratings: ratings.results, games };
  }

  async function readAgain() {
    waiting = false;
    (await part).refresh();
  }

  /** @param {Awaited<ReturnType<typeof read>>} found */
  function draw({ ratings, games }) {
    const rated = ratings.map(({ at, rating }) => ({ at, value: rating }));
    const judged = games.flatMap(({ at, accuracy }) => (accuracy === null ? [] : [{ at, value: accuracy }]));
    return [trend("Rating", rated, "rated duel", "", 50), trend("Accuracy", judged, "game", "%", 10)];
  }

  const part = livePart({ read, draw, changedBy: isResult }, signal);
  return part;
}

/**
 * @param {string} title
 * @param {{at: string, value: number}[]} newestFirst
 * @param {string} noun what each point stands for
 * @param {string} unit
 * @param {number} step the scale's ends are multiples of this
 */
function trend(title, newestFirst, noun, unit, step) {
  if (newestFirst.length < 2) return null;
  const points = [...newestFirst].reverse();
  const values = points.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const top = Math.ceil(most / step) * step;
  const bottom = Math.min(Math.floor(least / step) * step, top - step);
  /** @param {number} value */
  const written = (value) => `${Math.round(value)}${unit}`;
  const words =
    `From ${written(values[0])} to ${written(values[values.length - 1])} over the last ` +
    `${count(points.length, noun)}. Highest ${written(most)}, lowest ${written(least)}.`;
  // Evenly spaced: by the clock, an evening's games would be one upright line.
  const path = values.map((value, index) => [
    (100 * index) / (values.length - 1),
    (100 * (top - value)) / (top - bottom),
  ]);
  const line = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "data-side": 0 },
    svg("polyline", { points: path.join(" ") }),
  );
  const days = [points[0], points[points.length - 1]].map(({ at }) => DAYS.format(new Date(at)));
  const plot = h(
    "div",
    { class: "plot trend", "aria-hidden": "true" },
    h(
      "div",
      { class: "plot-scale" },
      ...[top, (top + bottom) / 2, bottom].map((y) => h("span", {}, written(y))),
    ),
    h("div", { class: "plot-area" }, line),
    h("div", { class: "plot-ends" }, ...days.map((day) => h("span", {}, day))),
  );
  return section(title, plot, h("p", { class: "soft" }, words));
}
