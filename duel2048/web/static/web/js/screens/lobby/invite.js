// An invite's page: for its host, the link to send; for anyone else, who is asking.

/** @import { Invite } from "../../api/types" */
/** @import { Open, Screen } from "../../router.js" */
import { ensurePlayer, isMe } from "../../api/account.js";
import { loadConfig } from "../../api/config.js";
import { hasCode, shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { socket } from "../../api/socket.js";
import { navigate, refresh } from "../../router.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { cardScreen, waitingPicture } from "../../ui/card-screen.js";
import { h } from "../../ui/dom.js";
import { nameOf, timeSpan } from "../../ui/format.js";
import { toast } from "../../ui/notices.js";
import { avatar } from "../../ui/people.js";
import { shareBox } from "./share.js";

/** @type {Record<string, string | undefined>} */
const CLOSED = {
  cancelled: "This invite was cancelled",
  declined: "This invite was declined",
  expired: "This invite has expired",
};

/** @type {Open} */
export async function inviteScreen({ id, signal }) {
  /** @returns {Promise<Invite>} */
  const read = () => api("GET", `/invites/${id}`);
  /** @param {Invite} invite */
  const notice = ({ code, status }) => code === id && status !== "open" && !signal.aborted && refresh();
  socket.on("invite", ({ invite }) => notice(invite), signal);

  const [invite, config] = await Promise.all([read(), loadConfig()]);
  if (invite.duel) return { redirect: `/d/${invite.duel}` };
  if (invite.status !== "open") {
    const title = CLOSED[invite.status] ?? "This invite is closed";
    return cardScreen(
      { title, text: "You can start a duel of your own." },
      linkButton("Find a duel", "/duel", { tone: "primary" }),
    );
  }
  socket.on("hello", () => read().then(notice, shrug), signal);
  return isMe(invite.host) ? hostScreen(invite) : guestScreen(invite, config.duel_seconds);
}

/** @type {(invite: Invite) => Screen} */
function hostScreen(invite) {
  const { to } = invite;
  const title = to ? `Waiting for ${nameOf(to)}` : "Invite a friend";
  const text = `Send this link${to ? " if they aren’t here" : ""}. It lasts a day, and your duel opens as soon as they accept.`;
  const cancel = button("Cancel the invite", () => withdraw(invite), { tone: "quiet" });
  return cardScreen({ title, text, picture: waitingPicture() }, shareBox(invite.url), cancel);
}

/** @type {(invite: Invite, seconds: number) => Screen} */
function guestScreen(invite, seconds) {
  const { host, to } = invite;
  const heading = { title: `${nameOf(host)} invites you to a duel`, picture: avatar(host) };
  if (to && !isMe(to)) {
    const login = linkButton("Log in", `/login?next=/i/${invite.code}`, { tone: "primary" });
    return cardScreen({ ...heading, text: `Only ${nameOf(to)} can accept this invite.` }, login);
  }

  async function accept() {
    await ensurePlayer();
    try {
      navigate(`/d/${(await api("POST", `/invites/${invite.code}/accept`)).id}`, { replace: true });
    } catch (error) {
      if (hasCode(error, "invite_closed")) refresh();
      if (!hasCode(error, "host_busy")) throw error;
      toast(`${nameOf(host)} is in another duel. Try again in a few minutes.`);
    }
  }

  const text = `A race at 2048: you both get the same tiles and ${timeSpan(seconds)}. No account is needed.`;
  const yes = button("Accept", accept, { tone: "primary", icon: "bolt" });
  yes.autofocus = true;
  return cardScreen(
    { ...heading, text },
    buttonRow(to && button("Decline", () => withdraw(invite)), yes),
    h("a", { href: "/help" }, "How to play"),
  );
}

/** @param {Invite} invite cancelled by its host, or declined by its addressee */
async function withdraw({ code }) {
  await api("DELETE", `/invites/${code}`);
  navigate("/duel", { replace: true });
}
