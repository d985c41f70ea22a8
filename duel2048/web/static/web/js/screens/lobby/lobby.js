/** @import { Duel, Invite, Page, Queues } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { isMe } from "../../api/account.js";
import { loadConfig } from "../../api/config.js";
import { api } from "../../api/http.js";
import { Present } from "../../api/present.js";
import { session } from "../../api/session.js";
import { buttonRow, linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { nameOf, number, playerName } from "../../ui/format.js";
import { list, rowText, section } from "../../ui/lists.js";
import { livePart } from "../../ui/live.js";
import { avatar } from "../../ui/people.js";
import { modeName, termsText } from "../../ui/rules.js";
import { makeButton, openArenas } from "../arenas/list.js";
import { levelButtons } from "../house/buttons.js";
import { playHouse } from "../house/start.js";
import { followingList } from "../people/following.js";
import { duelPitch } from "./pitch.js";

const POLL_MS = 5000;
const FRIENDS_SHOWN = 5;

/** @type {Open} */
export async function lobbyScreen({ signal }) {
  /** @type {Present<Queues>} */
  const queues = new Present(() => api("GET", "/queue"), signal);
  const [config, lengths, invites, live, friends, arenas] = await Promise.all([
    loadConfig(),
    queues.read(),
    livePart({ read: readHosted, draw: drawHosted, changedBy: (event) => event.invite }, signal),
    livePart(
      { read: () => api("GET", "/duels?live=true&mode=all&limit=20"), draw: drawLive, pollMs: POLL_MS },
      signal,
    ),
    loadConfig().then((config) => followingList(config, signal, FRIENDS_SHOWN)),
    openArenas(signal),
  ]);
  const pitch = duelPitch("h1", config);
  /** @param {Queues} now */
  const take = ({ waiting }) => pitch.modes.annotate((mode) => `${number(waiting[mode])} waiting`);
  take(lengths);
  queues.follow({ take, pollMs: POLL_MS });

  const house = section(
    "Play the house",
    h("p", { class: "soft" }, "The server plays you at once, in the mode chosen above. It is not rated."),
    levelButtons(config, (level) => playHouse(level, pitch.modes.chosen)),
  );
  const parts = [
    pitch.element,
    house,
    invites.element,
    section("Friends", friends.element, linkButton("All friends", "/friends", { icon: "friends" })),
    section("Arenas", arenas.element, buttonRow(makeButton(), linkButton("All arenas", "/arenas"))),
    section("Live now", live.element),
  ];
  return { title: "Duel", content: h("div", { class: "column lobby" }, ...parts) };
}

/** Challenges to the player stand above the screen, so these are only their own invites. */
async function readHosted() {
  /** @type {Invite[]} */
  const open = session.user ? (await api("GET", "/invites?limit=100")).results : [];
  return open.filter(({ host }) => isMe(host));
}

/** @param {Invite[]} invites */
const drawHosted = (invites) => [
  invites.length > 0 && section("Open invites", list(invites.map(inviteRow), "")),
];

/** @param {Page<Duel>} page */
const drawLive = ({ results }) => [list(results.map(liveRow), "Nobody is duelling right now.")];

/** @param {Invite} invite */
function inviteRow(invite) {
  const { code, host, to } = invite;
  const text = rowText(to ? `You invited ${nameOf(to)}` : "Your invite link", termsText(invite));
  return h("li", {}, avatar(to ?? host), text, linkButton("Open", `/i/${code}`));
}

/** @param {Duel} duel */
function liveRow({ id, mode, players }) {
  const names = players.map(playerName).join(" vs ");
  const scores = players.map(({ score }) => number(score)).join(" – ");
  return h(
    "li",
    {},
    h("i", { class: "live-dot" }),
    rowText(names, `${modeName(mode)} · ${scores}`),
    linkButton("Watch", `/d/${id}`),
  );
}
