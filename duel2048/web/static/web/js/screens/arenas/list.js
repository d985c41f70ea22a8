/** @import { Arena, Page } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { ago, count, moment } from "../../ui/format.js";
import { list, rowText, section } from "../../ui/lists.js";
import { liveList, livePart } from "../../ui/live.js";
import { modeName } from "../../ui/rules.js";
import { FORMATS } from "./formats.js";

const POLL_MS = 15_000;
const IN_LOBBY = 5;
const PITCH =
  "A class, a club or a bot contest in one link. Play against the clock, or as a round robin, a Swiss or a knockout.";

export const makeButton = () => linkButton("Make an arena", "/arenas/new", { icon: "plus" });

/** @type {Open} */
export async function arenasScreen({ signal }) {
  /** @type {(query: string, whenEmpty: string) => Promise<{element: HTMLElement}>} */
  const part = (query, whenEmpty) =>
    liveList({ path: `/arenas?limit=10${query}`, row, whenEmpty, pollMs: POLL_MS }, signal);
  const [mine, listed] = await Promise.all([
    session.user && part("&mine=true", "You haven’t hosted or entered one yet."),
    part("", "There are no public arenas yet."),
  ]);
  const content = h(
    "div",
    { class: "column" },
    h("h1", {}, "Arenas"),
    h("p", { class: "soft" }, PITCH),
    makeButton(),
    mine && section("Yours", mine.element),
    section("Public", listed.element),
  );
  return { title: "Arenas", content };
}

/** @param {AbortSignal} signal for the few that can be entered now, the player's own first */
export function openArenas(signal) {
  async function read() {
    const queries = [
      ...(session.user ? ["mine=true&limit=20"] : []),
      `status=running&limit=${IN_LOBBY}`,
      `status=scheduled&limit=${IN_LOBBY}`,
    ];
    /** @type {Page<Arena>[]} */
    const pages = await Promise.all(queries.map((query) => api("GET", `/arenas?${query}`)));
    const open = pages
      .flatMap(({ results }) => results)
      .filter(({ status }) => status === "running" || status === "scheduled");
    return [...new Map(open.map((arena) => [arena.id, arena])).values()].slice(0, IN_LOBBY);
  }
  return livePart({ read, draw: (arenas) => [list(arenas.map(row), PITCH)], pollMs: POLL_MS }, signal);
}

/** @param {Arena} arena */
function row({ id, name, format, host_starts, mode, bots, status, players, starts_at, ends_at }) {
  const when = {
    scheduled: host_starts ? "Not started yet" : `Starts ${moment(starts_at)}`,
    running: "On now",
    finished: `Ended ${ago(ends_at)}`,
    cancelled: "Cancelled",
  }[status];
  const link = linkButton("Open", `/a/${id}`);
  link.ariaLabel = `Open ${name}`;
  const details = `${when} · ${FORMATS[format].name} · ${modeName(mode)} · ${count(players, bots ? "bot" : "player")}`;
  return h("li", {}, status === "running" && h("i", { class: "live-dot" }), rowText(name, details), link);
}
