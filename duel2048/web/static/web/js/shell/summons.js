// What waits for the player stands under the masthead of every screen, until it is answered or lapses.

/** @import { Duel, Invite } from "../api/types" */
import { isMe } from "../api/account.js";
import { msUntil } from "../api/clock.js";
import { api } from "../api/http.js";
import { session } from "../api/session.js";
import { socket } from "../api/socket.js";
import { sidesOf } from "../game/live-duel.js";
import { Pending } from "../game/pending.js";
import { recall, remember } from "../lib/storage.js";
import { every } from "../lib/timers.js";
import { navigate, navigated } from "../router.js";
import { whoCalledOff, whyNoRematch } from "../screens/duel/outcome.js";
import { expectDuel } from "../screens/duel/readiness.js";
import { button, linkButton } from "../ui/buttons.js";
import { byId, fill, h } from "../ui/dom.js";
import { nameOf, number } from "../ui/format.js";
import { toast } from "../ui/notices.js";
import { withRoom } from "../ui/room.js";
import { modeName } from "../ui/rules.js";
import { seatName } from "../ui/seats.js";
import { holdTaps } from "../ui/taps.js";
import { countInTitle } from "../ui/title.js";
import { countInTabs } from "./masthead.js";

const LAPSE_CHECK_MS = 1000;
const NEWS_MS = { calledOff: 24 * 3600_000, noRematch: 600_000 };
// The Duel tab has room for them all. Elsewhere the most pressing one stands for the rest.
const OVERVIEW = "/duel";

/**
 * @typedef {object} Call
 * @property {string} path the screen that shows it better
 * @property {string} text
 * @property {() => HTMLElement[]} answers
 * @property {boolean} counts whether it wants an answer
 */

/** @param {AbortSignal} signal */
export function watchSummons(signal) {
  const pending = new Pending(signal);
  const strip = byId("summons");
  let shown = "[]";

  function draw() {
    const calls = session.ban ? [] : callsOf(pending);
    const waiting = calls.filter((call) => call.counts).length;
    countInTitle(waiting);
    countInTabs(waiting);

    const elsewhere = calls.filter(({ path }) => path !== location.pathname);
    const standing = location.pathname === OVERVIEW ? elsewhere : elsewhere.slice(0, 1);
    const more = elsewhere.length - standing.length;
    const key = JSON.stringify(standing.map(({ path, text }) => [path, text, more]));
    if (key === shown) return;
    shown = key;
    fill(strip, ...standing.map((call) => row(call, more)));
    holdTaps(strip);
    holdTaps(byId("main")); // it has moved
  }

  pending.changed.on(draw, signal);
  navigated.on(draw, signal);
  every(LAPSE_CHECK_MS, draw, signal);
  socket.on("invite", ({ invite }) => tellOfDecline(invite), signal);
}

/** @type {(call: Call, more: number) => HTMLElement} */
const row = ({ text, answers }, more) =>
  h(
    "div",
    { class: "call" },
    h("p", {}, text, " ", more > 0 && h("a", { href: OVERVIEW }, `${number(more)} more`)),
    ...answers(),
  );

/** @type {(pending: Pending) => Call[]} */
function callsOf(pending) {
  const { unfinished, rematches, challenges, missed, latest } = pending;
  const news = latest && untoldNews(latest);
  return [
    ...(unfinished ? [duelCall(unfinished)] : []),
    ...rematches.map((duel) => rematchCall(duel, pending)),
    ...challenges.map((invite) => challengeCall(invite, pending)),
    ...(news ? [newsCall(latest, news, pending)] : []),
    ...missed.filter(isUntold).map((invite) => missedCall(invite, pending)),
  ];
}

/** @type {(duel: Duel) => Call} */
function duelCall(duel) {
  const [me, rival] = sidesOf(duel);
  const [path, waiting] = [`/d/${duel.id}`, duel.status === "waiting"];
  return {
    path,
    text: `Your duel with ${seatName(rival)} is ${waiting ? "waiting" : "on"}.`,
    answers: () => [linkButton("Join", path, { tone: "primary" })],
    counts: path !== location.pathname || (waiting && !me.ready),
  };
}

/** @type {(duel: Duel, pending: Pending) => Call} */
function rematchCall(duel, pending) {
  /** @param {"POST" | "DELETE"} method */
  async function answer(method) {
    /** @type {Duel} */
    const answered = await withRoom(() => api(method, `/duels/${duel.id}/rematch`));
    pending.takeDuel(answered);
    if (method === "DELETE") return;
    if (answered.next) expectDuel(answered.next);
    navigate(`/d/${answered.next ?? duel.id}`);
  }
  return {
    path: `/d/${duel.id}`,
    text: `${seatName(sidesOf(duel)[1])} wants a rematch.`,
    answers: () => [
      button("Accept", () => answer("POST"), { tone: "primary" }),
      button("Decline", () => answer("DELETE")),
    ],
    counts: true,
  };
}

/** @type {(invite: Invite, pending: Pending) => Call} */
function challengeCall(invite, pending) {
  const path = `/i/${invite.code}`;
  async function decline() {
    await api("DELETE", `/invites/${invite.code}`);
    pending.takeInvite({ ...invite, status: "declined" });
  }
  return {
    path,
    text: `${nameOf(invite.host)} challenges you to ${invite.mode ? modeName(invite.mode) : "a duel"}.`,
    answers: () => [linkButton("See it", path, { tone: "primary" }), button("Decline", decline)],
    counts: true,
  };
}

/**
 * What became of a duel, or of its rematch, behind the player's back, unless they have been told.
 * @param {Duel} duel
 */
function untoldNews(duel) {
  const news = recall("told") !== duel.id && newsOf(duel);
  if (news && location.pathname === `/d/${duel.id}` && !document.hidden) remember("told", duel.id);
  return news;
}

/** @param {Duel} duel */
function newsOf(duel) {
  const age = -msUntil(duel.finished_at);
  if (duel.status !== "aborted") return age < NEWS_MS.noRematch && whyNoRematch(duel);
  const left = duel.reason === "left" && duel.aborted_by.includes(session.user?.id ?? "");
  return !left && age < NEWS_MS.calledOff && `Your duel is off. ${whoCalledOff(duel)}`;
}

/** @type {(duel: Duel, text: string, pending: Pending) => Call} */
const newsCall = ({ id }, text, pending) => ({
  path: `/d/${id}`,
  text,
  answers: () => [dismissal("told", id, pending)],
  counts: false,
});

/** @param {Invite} invite */
const isUntold = ({ missed_at }) => (missed_at ?? "") > (recall("told-of-missed") ?? "");

/** @type {(invite: Invite, pending: Pending) => Call} */
const missedCall = ({ code, to, missed_at }, pending) => ({
  path: `/i/${code}#missed`, // which no screen shows better
  text: `${to ? nameOf(to) : "A friend"} came for your invite while you were in a duel. It is still open.`,
  answers: () => [dismissal("told-of-missed", missed_at, pending)],
  counts: false,
});

/** @type {(key: string, told: unknown, pending: Pending) => HTMLElement} */
const dismissal = (key, told, pending) =>
  button("OK", () => {
    remember(key, told);
    pending.changed.emit();
  });

/** @param {Invite} invite */
function tellOfDecline({ code, status, host, to }) {
  if (status === "declined" && to && isMe(host) && location.pathname !== `/i/${code}`)
    toast(`${nameOf(to)} declined your challenge.`);
}
