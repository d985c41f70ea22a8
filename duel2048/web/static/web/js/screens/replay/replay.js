/** @import { Duel, Replay } from "../../api/types" */
/** @import { Open, Screen } from "../../router.js" */
import { api } from "../../api/http.js";
import { sidesOf } from "../../game/live-duel.js";
import { buttonRow, linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { count, nameOf } from "../../ui/format.js";
import { outcomeOf, seriesOf } from "../duel/outcome.js";
import { replayViewer } from "./viewer.js";

/** @type {(game: string) => Promise<Replay>} */
const fetchReplay = (game) => api("GET", `/games/${game}/replay`);

/** @type {Open} */
export async function gameReplayScreen({ id, signal }) {
  const replay = await fetchReplay(id);
  if (replay.duel) return { redirect: `/d/${replay.duel}/replay` };
  const title = `${nameOf(replay.player)}’s game`;
  const undos = replay.actions.filter((action) => action === "undo").length;
  const text = `${count(replay.score, "point")}, with ${undos ? count(undos, "undo") : "no undo"}.`;
  return { title, content: page(title, text, replayViewer([replay], signal)) };
}

/** @type {Open} */
export async function duelReplayScreen({ id, signal }) {
  /** @type {Duel} */
  const duel = await api("GET", `/duels/${id}`);
  return duel.status === "finished" ? duelReplay(duel, signal) : { redirect: `/d/${id}` };
}

/** @type {(duel: Duel, signal: AbortSignal) => Promise<Screen>} */
export async function duelReplay(duel, signal) {
  const sides = sidesOf(duel);
  const replays = await Promise.all(sides.map(({ game }) => fetchReplay(game)));
  const { title, text } = outcomeOf(duel);
  const { previous, next } = duel;
  const content = page(
    title,
    previous || next ? `${text} ${seriesOf(duel)}.` : text,
    replayViewer(replays, signal),
  );
  const earlier = previous && linkButton("Previous duel", `/d/${previous}`, { tone: "quiet" });
  const later = next && linkButton("Their rematch", `/d/${next}`, { tone: "quiet" });
  if (earlier || later) content.append(buttonRow(earlier, later));
  return { title: sides.map(({ user }) => nameOf(user)).join(" vs "), content };
}

/** @type {(title: string, text: string, viewer: HTMLElement) => HTMLElement} */
const page = (title, text, viewer) =>
  h(
    "div",
    { class: "column replay" },
    h("div", { class: "replay-head" }, h("h1", {}, title), h("p", { class: "soft" }, text)),
    viewer,
  );
