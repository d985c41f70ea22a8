/** @import { Replay } from "../../api/types" */
/** @import { Open, Screen } from "../../router.js" */
import { isMe } from "../../api/account.js";
import { shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { LiveDuel, sidesOf } from "../../game/live-duel.js";
import { buttonRow, linkButton } from "../../ui/buttons.js";
import { fill, h, setText } from "../../ui/dom.js";
import { count, nameOf } from "../../ui/format.js";
import { sizeName, termsText } from "../../ui/rules.js";
import { seatName } from "../../ui/seats.js";
import { outcomeOf, seriesOf } from "../duel/outcome.js";
import { fetchReplay } from "../review/missteps.js";
import { replayViewer } from "./viewer.js";

/** @type {Open} */
export async function gameReplayScreen({ id, signal }) {
  const replay = await fetchReplay(id);
  if (replay.duel) return { redirect: `/d/${replay.duel}/replay` };
  const title = `${nameOf(replay.player)}’s game`;
  const undos = replay.actions.filter((action) => action === "undo").length;
  const text = `${count(replay.score, "point")} on ${sizeName(replay.size)}, with ${undos ? count(undos, "undo") : "no undo"}.`;
  return {
    title,
    content: page(
      title,
      `/g/${id}/review`,
      h("p", { class: "soft" }, text, await ifHidden([replay])),
      await replayViewer([replay], signal),
    ),
  };
}

/** @type {Open} */
export async function duelReplayScreen({ id, signal }) {
  const live = await LiveDuel.open(id, signal);
  return live.duel.status === "finished" ? duelReplay(live, signal) : { redirect: `/d/${id}` };
}

/** @type {(live: LiveDuel, signal: AbortSignal) => Promise<Screen>} */
export async function duelReplay(live, signal) {
  const sides = sidesOf(live.duel);
  const replays = await Promise.all(sides.map(({ game }) => fetchReplay(game)));
  const hidden = await ifHidden(replays);
  const [story, series] = [h("p", { class: "soft" }), buttonRow()];
  const content = page(
    outcomeOf(live.duel).title,
    `/d/${live.duel.id}/review`,
    story,
    await replayViewer(replays, signal, sides),
  );
  content.append(series);

  function draw() {
    const { duel } = live;
    const { previous, next } = duel;
    const { text } = outcomeOf(duel);
    setText(story, `${text} ${termsText(duel)}.${previous || next ? ` ${seriesOf(duel)}.` : ""}${hidden}`);
    const links = [
      duel.arena && linkButton("Its arena", `/a/${duel.arena}`, { tone: "quiet" }),
      previous && linkButton("Previous duel", `/d/${previous}`, { tone: "quiet" }),
      next && linkButton("Their rematch", `/d/${next}`, { tone: "quiet" }),
    ].filter(Boolean);
    if (links.length !== series.childElementCount) fill(series, ...links);
    series.hidden = !links.length;
  }
  live.changed.on(draw, signal);
  draw();
  return { title: sides.map(seatName).join(" vs "), content };
}

/** @param {Replay[]} replays only a game's owner is told */
async function ifHidden(replays) {
  const own = replays.find(({ player }) => isMe(player));
  const game = own && (await api("GET", `/games/${own.game}`).catch(shrug));
  return game?.hidden ? " A moderator has hidden your game, so it is on no leaderboard." : "";
}

/** @type {(title: string, reviewAt: string, text: HTMLElement, viewer: HTMLElement) => HTMLElement} */
const page = (title, reviewAt, text, viewer) =>
  h(
    "div",
    { class: "column replay" },
    h("div", { class: "replay-head" }, h("h1", {}, title), text, h("a", { href: reviewAt }, "Review")),
    viewer,
  );
