// How the player stands with another, on that player's profile.

/** @import { Acquaintance, User } from "../../api/types" */
import { ensurePlayer } from "../../api/account.js";
import { client } from "../../api/client.js";
import { session } from "../../api/session.js";
import { button, buttonRow } from "../../ui/buttons.js";
import { confirmed } from "../../ui/dialogs.js";
import { byId, h } from "../../ui/dom.js";
import { nameOf, number } from "../../ui/format.js";
import { section, stat } from "../../ui/lists.js";
import { livePart } from "../../ui/live.js";
import { holdSecondTap } from "../../ui/taps.js";
import { isResult } from "../profile/history.js";

const { people } = client;
const STRANGER = {
  following: false,
  follows_you: false,
  blocked: false,
  record: { wins: 0, draws: 0, losses: 0 },
};

/**
 * @param {User} user
 * @param {AbortSignal} signal
 */
export async function acquaintance(user, signal) {
  const name = nameOf(user);
  const read = async () => (session.user ? people.acquaintance(name) : { user, ...STRANGER });

  /** @param {"follow" | "unfollow" | "block" | "unblock"} act */
  async function change(act) {
    await ensurePlayer();
    await people[act](name);
    await part.refresh();
    holdSecondTap(byId("main"));
  }

  async function block() {
    const effect =
      "You won’t meet in Play online, challenge or follow each other, or see each other’s reactions. An arena can still pair you. They aren’t told.";
    if (await confirmed(`Block ${name}?`, effect, "Block")) await change("block");
  }

  /** @param {Acquaintance} now */
  function choices({ blocked, following, follows_you }) {
    if (blocked) return [button("Unblock", () => change("unblock"))];
    return [
      following
        ? button("Unfollow", () => change("unfollow"))
        : button(follows_you ? "Follow back" : "Follow", () => change("follow"), { icon: "friends" }),
      button("Block", block, { tone: "danger" }),
    ];
  }

  /** @param {Acquaintance} now */
  const draw = (now) => [
    section(
      "Head to head",
      record(now),
      h("p", { class: "soft", role: "status" }, tie(now)),
      buttonRow(...choices(now)),
    ),
  ];
  const part = await livePart({ read, draw, changedBy: isResult }, signal);
  return part.element;
}

/** @param {Acquaintance} now */
const record = ({ record: { wins, draws, losses } }) =>
  wins + draws + losses
    ? h(
        "dl",
        { class: "stats figures" },
        stat("You won", number(wins)),
        stat("Draws", number(draws)),
        stat("They won", number(losses)),
      )
    : h("p", {}, "You haven’t played each other yet.");

/** @param {Acquaintance} now */
function tie({ user, blocked, following, follows_you }) {
  const name = nameOf(user);
  if (blocked) return `You have blocked ${name}.`;
  if (following && follows_you) return "You’re friends: you follow each other.";
  if (following) return `You follow ${name}. Once they follow you back, you see when they are online.`;
  return follows_you ? `${name} follows you.` : "Players who follow each other see when the other is online.";
}
