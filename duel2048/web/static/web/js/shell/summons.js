// Calls the player to a duel or an invite of theirs, on whatever screen they are.

/** @import { Duel } from "../api/types" */
import { isMe } from "../api/account.js";
import { socket } from "../api/socket.js";
import { isOver, sidesOf } from "../game/live-duel.js";
import { navigated } from "../router.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { clearNotice, notify, toast } from "../ui/notices.js";

export function watchSummons() {
  /** @type {Duel | null} */
  let unfinished = null;

  function show() {
    const path = `/d/${unfinished?.id}`;
    if (!unfinished || location.pathname.startsWith(path)) return clearNotice("duel");
    const rival = nameOf(sidesOf(unfinished)[1].user);
    notify("duel", `Your duel with ${rival} is on.`, h("a", { href: path }, "Join"));
  }

  socket.on("hello", ({ duel }) => {
    unfinished = duel;
    show();
  });
  socket.on("duel", ({ duel }) => {
    if (!duel.game) return; // one that is only being watched
    if (!isOver(duel)) unfinished = duel;
    else if (duel.id === unfinished?.id) unfinished = null;
    show();
  });
  socket.on("invite", ({ invite }) => {
    if (invite.status !== "open" || isMe(invite.host) || unfinished) return;
    toast(`${nameOf(invite.host)} challenges you.`, h("a", { href: `/i/${invite.code}` }, "See the invite"));
  });
  navigated.on(show);
}
