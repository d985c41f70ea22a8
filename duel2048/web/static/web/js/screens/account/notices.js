// What the moderators have told the player, and appealing against it.

/** @import { Notice, Page } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { api } from "../../api/http.js";
import { Present, stale } from "../../api/present.js";
import { session } from "../../api/session.js";
import { socket } from "../../api/socket.js";
import { recall, remember } from "../../lib/storage.js";
import { navigated } from "../../router.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { formDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { moment } from "../../ui/format.js";
import { field } from "../../ui/forms.js";
import { liveList } from "../../ui/live.js";
import { clearNotice, notify, toast } from "../../ui/notices.js";
import { andBack } from "../../ui/people.js";

const PATH = "/notices";
const POLL_MS = 15_000; // a banned account has no socket

/** @type {Record<Notice["kind"], string>} */
const TITLES = {
  hide: "A game is hidden",
  restore: "A game counts again",
  ban: "Your account is banned",
  unban: "Your ban is lifted",
  warn: "A warning",
  withdraw: "A warning is withdrawn",
  rename: "Your name is changed",
  mark_bot: "Marked as a bot",
  mark_human: "Marked as a person",
  void: "A duel is void",
  reinstate: "A duel counts again",
  refund: "Rating refunded",
  reclaim: "A refund is reversed",
  hold: "Your results are on hold",
  release: "The hold is over",
  rename_arena: "Your arena is renamed",
  rename_nickname: "Your nickname is changed",
  unlist: "Your arena is unlisted",
  relist: "Your arena is listed again",
  cancel: "Your arena is cancelled",
  uncancel: "Your arena is back",
  report: "About your report",
  appeal: "About your appeal",
};

/** @param {Notice} notice */
const titleOf = ({ kind }) => TITLES[kind] ?? "From the moderators";

const seenKey = () => `notice-seen.${session.user?.id}`;

/** @type {Open} */
export async function noticesScreen({ signal }) {
  if (!session.user) return { redirect: andBack("/login") };
  const list = h("section", { class: "card" }, (await noticeList(signal)).element);
  return { title: "Notices", content: h("div", { class: "column" }, h("h1", {}, "Notices"), list) };
}

/** @param {AbortSignal} signal */
export async function noticeList(signal) {
  const source = { path: "/me/notices?limit=20", row, whenEmpty: "The moderators have nothing to tell you." };
  const part = await liveList({ ...source, pollMs: POLL_MS }, signal);
  socket.on("notice", part.refresh, signal);
  return part;
}

/** @param {Notice} notice */
function row(notice) {
  const { id, message, game, created_at, appealable } = notice;
  if (created_at > (recall(seenKey()) ?? "")) remember(seenKey(), created_at);
  const actions = [
    game && !session.ban && linkButton("See the game", `/g/${game}`, { tone: "quiet" }),
    appealable && button("Appeal", () => appeal(notice)),
  ].filter(Boolean);
  return h(
    "li",
    { class: "told", "data-id": id },
    h("strong", {}, titleOf(notice)),
    h("p", {}, message),
    h("small", { class: "soft" }, moment(created_at)),
    actions.length > 0 && buttonRow(...actions),
  );
}

/** @param {Notice} notice */
function appeal({ id }) {
  const hint = "You can appeal once. The answer comes as another notice.";
  return formDialog("Send an appeal", {
    fields: [field("Why is the decision wrong?", { name: "text", rows: 4 }, { tag: "textarea", hint })],
    async submit({ text }) {
      await api("POST", `/me/notices/${id}/appeal`, { text }).finally(() => stale.emit());
      toast("Your appeal is with the moderators.");
    },
  });
}

/**
 * Point to the latest notice on every screen, until this browser has shown it or it is dismissed.
 * @param {AbortSignal} signal
 */
export function watchNotices(signal) {
  /** @type {Notice | undefined} */
  let latest;

  function show() {
    // A banned player's screen lists them, and a duel is not to be disturbed.
    const canWait = session.ban || location.pathname === PATH || location.pathname.startsWith("/d/");
    if (!latest || canWait || latest.created_at <= (recall(seenKey()) ?? ""))
      return clearNotice("moderators");
    notify("moderators", titleOf(latest), linkButton("Read", PATH), button("Dismiss", dismiss));
  }

  function dismiss() {
    remember(seenKey(), latest?.created_at);
    show();
  }

  /** @param {Notice | undefined} notice */
  function take(notice) {
    latest = notice;
    show();
  }

  async function read() {
    /** @type {Page<Notice> | null} */
    const page = session.user && (await api("GET", "/me/notices?limit=1"));
    return page?.results[0];
  }

  new Present(read, signal).follow({ take, on: { notice: ({ notice }) => take(notice) } });
  session.changed.on((before) => before?.user?.id !== session.user?.id && take(undefined), signal);
  session.banChanged.on(show, signal);
  navigated.on(show, signal);
}
