// An invite's page: for its host, the link to send; for anyone else, who is asking.

/** @import { Duel, Invite } from "../../api/types" */
/** @import { Open, Screen } from "../../router.js" */
import { ensurePlayer, isMe } from "../../api/account.js";
import { hasCode } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { Present } from "../../api/present.js";
import { navigate, refresh } from "../../router.js";
import { button, buttonRow, linkButton } from "../../ui/buttons.js";
import { cardScreen, waitingPicture } from "../../ui/card-screen.js";
import { copyBox } from "../../ui/copy-box.js";
import { h } from "../../ui/dom.js";
import { nameOf } from "../../ui/format.js";
import { andBack, avatar } from "../../ui/people.js";
import { worded } from "../../ui/refusals.js";
import { withRoom } from "../../ui/room.js";
import { termsText } from "../../ui/rules.js";

// Only its host and the player that it names hear an invite's events.
const POLL_MS = 3000;

/** @type {Open} */
export async function inviteScreen({ id, signal }) {
  /** @type {Present<Invite>} */
  const present = new Present(() => api("GET", `/invites/${id}`), signal);
  const invite = await present.read();
  const { host, to, status, duel } = invite;
  /** @param {Invite} now */
  const take = (now) =>
    now.code === invite.code && now.status !== "open" && now.status !== status && refresh();
  const hears = isMe(host) || (to && isMe(to));
  present.follow({
    take,
    on: { invite: (event) => take(event.invite) },
    pollMs: status === "open" && !hears ? POLL_MS : undefined,
    refused: refresh,
  });

  if (duel) return usedScreen(await api("GET", `/duels/${duel}`));
  if (status !== "open") return closedScreen(invite);
  return isMe(host) ? hostScreen(invite) : guestScreen(invite);
}

/** @type {(duel: Duel) => Screen | {redirect: string}} */
function usedScreen({ id, game, players, status }) {
  if (game) return { redirect: `/d/${id}` };
  const [host, guest] = players.map(({ user }) => nameOf(user));
  const sequel = status === "aborted" ? " Their duel was called off." : "";
  return cardScreen(
    {
      title: "This invite has been used",
      text: `${guest} accepted it first. Ask ${host} for a new link.${sequel}`,
    },
    buttonRow(
      status !== "aborted" && linkButton("Watch their duel", `/d/${id}`, { tone: "primary", icon: "play" }),
      linkButton("Find a duel", "/duel"),
    ),
  );
}

/** @type {(invite: Invite) => Screen} */
function closedScreen({ status, host, to }) {
  /** @type {Record<string, {title: string, by?: Invite["to"]} | undefined>} */
  const endings = {
    // The server cancels a challenge too, as when its two players have met by another one.
    cancelled: to ? { title: "This invite is closed" } : { title: "This invite was cancelled", by: host },
    declined: { title: "This invite was declined", by: to },
    expired: { title: "This invite has expired" },
  };
  const { title = "This invite is closed", by = null } = endings[status] ?? {};
  const who = by ? `${isMe(by) ? "You" : nameOf(by)} ${status} it. ` : "";
  return cardScreen(
    { title, text: `${who}You can start a duel of your own, or watch one.` },
    linkButton("Find a duel", "/duel", { tone: "primary" }),
  );
}

/** @type {(invite: Invite) => Screen} */
function hostScreen(invite) {
  const { to, url } = invite;
  const title = to ? `Waiting for ${nameOf(to)}` : "Invite a friend";
  const text = `Send this link${to ? " if they aren’t here" : ""}. It lasts a day, and your duel opens as soon as they accept.`;
  // Sharing fails when the user closes the sheet, which needs no answer.
  const share = () => navigator.share({ text: "Duel me at 2048!", url }).catch(() => {});
  return cardScreen(
    { title, text, picture: waitingPicture() },
    terms(invite),
    copyBox("Link", url, "share" in navigator && button("Share", share, { icon: "share" })),
    button("Cancel the invite", () => withdraw(invite), { tone: "quiet" }),
  );
}

/** @type {(invite: Invite) => Screen} */
function guestScreen(invite) {
  const { host, to } = invite;
  const heading = { title: `${nameOf(host)} invites you to a duel`, picture: avatar(host) };
  if (to && !isMe(to)) {
    const login = linkButton("Log in", andBack("/login"), { tone: "primary" });
    return cardScreen(
      { ...heading, text: `Only ${nameOf(to)} can accept this invite.` },
      terms(invite),
      login,
    );
  }

  async function accept() {
    try {
      const duel = await withRoom(async () => {
        await ensurePlayer();
        return api("POST", `/invites/${invite.code}/accept`, { size: invite.rules.size });
      });
      navigate(`/d/${duel.id}`, { replace: true });
    } catch (error) {
      if (hasCode(error, "invite_closed")) return refresh();
      worded({
        host_busy: () =>
          `${nameOf(host)} is in another duel, and will hear that you came. Try again in a few minutes.`,
        not_accepting: () => `${nameOf(host)} isn’t accepting duels.`,
      })(error);
    }
  }

  const text = "You both get the same tiles. If time runs out, the higher score wins. No account is needed.";
  const yes = button("Accept", accept, { tone: "primary", icon: "bolt" });
  yes.autofocus = true;
  return cardScreen(
    { ...heading, text },
    terms(invite),
    buttonRow(to && button("Decline", () => withdraw(invite)), yes),
    h("a", { href: "/help" }, "How to play"),
  );
}

/** @param {Invite} invite */
const terms = (invite) => h("p", { class: "terms" }, termsText(invite));

/** @param {Invite} invite cancelled by its host, or declined by its addressee */
async function withdraw({ code }) {
  try {
    await api("DELETE", `/invites/${code}`);
    navigate("/duel", { replace: true });
  } catch (error) {
    if (!hasCode(error, "invite_closed")) throw error;
    refresh();
  }
}
