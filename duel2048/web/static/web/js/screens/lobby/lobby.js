/** @import { Duel, Invite, Page } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { isMe } from "../../api/account.js";
import { shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { socket } from "../../api/socket.js";
import { every } from "../../lib/timers.js";
import { linkButton } from "../../ui/buttons.js";
import { fill, h } from "../../ui/dom.js";
import { nameOf, number } from "../../ui/format.js";
import { pagedList, rowText, section } from "../../ui/lists.js";
import { avatar } from "../../ui/people.js";
import { duelPitch } from "./pitch.js";

const REFRESH_MS = 5000;

/** @type {Open} */
export async function lobbyScreen({ signal }) {
  const [invites, live] = [h("div", { hidden: true }), h("div")];

  async function showInvites() {
    if (!session.user) return;
    /** @type {Page<Invite>} */
    const page = await api("GET", "/invites");
    invites.hidden = !page.results.length;
    fill(invites, section("Open invites", pagedList(page, inviteRow, "")));
  }

  async function showLive() {
    /** @type {Page<Duel>} */
    const { results } = await api("GET", "/duels?live=true&limit=20");
    if (live.contains(document.activeElement)) return; // don't pull a link from under the keyboard
    fill(live, pagedList({ results, next: null }, liveRow, "Nobody is duelling right now."));
  }

  socket.on("invite", () => showInvites().catch(shrug), signal);
  socket.on("hello", () => showInvites().catch(shrug), signal);
  await Promise.all([showInvites(), showLive()]);
  every(REFRESH_MS, () => document.hidden || !live.isConnected || showLive().catch(shrug), signal);

  return {
    title: "Duel",
    content: h("div", { class: "column lobby" }, duelPitch("h1"), invites, section("Live now", live)),
  };
}

/** @param {Invite} invite */
function inviteRow({ code, host, to }) {
  const text = isMe(host)
    ? rowText(to ? `You invited ${nameOf(to)}` : "Your invite link", "Not yet accepted")
    : rowText(`${nameOf(host)} challenges you`, "Waiting for your answer");
  return h("li", {}, avatar(host), text, linkButton("Open", `/i/${code}`));
}

/** @param {Duel} duel */
function liveRow({ id, players }) {
  const names = players.map(({ user }) => nameOf(user)).join(" vs ");
  const scores = players.map(({ score }) => number(score)).join(" – ");
  return h("li", {}, h("i", { class: "live-dot" }), rowText(names, scores), linkButton("Watch", `/d/${id}`));
}
