/** @import { Challenges, Follower, Preferences, Tie, User } from "../../api/types" */
/** @import { Open } from "../../router.js" */
import { ensurePlayer } from "../../api/account.js";
import { client } from "../../api/client.js";
import { loadConfig } from "../../api/config.js";
import { stale } from "../../api/present.js";
import { button } from "../../ui/buttons.js";
import { byId, h } from "../../ui/dom.js";
import { nameOf } from "../../ui/format.js";
import { field, form } from "../../ui/forms.js";
import { list, rowText, section } from "../../ui/lists.js";
import { liveList, livePart } from "../../ui/live.js";
import { complain, toast } from "../../ui/notices.js";
import { avatar, userLink } from "../../ui/people.js";
import { Picker } from "../../ui/picker.js";
import { worded } from "../../ui/refusals.js";
import { holdSecondTap } from "../../ui/taps.js";
import { followingList } from "./following.js";

const { people } = client;
const POLL_MS = 10_000;
/** @type {Record<Challenges, string>} */
const CHALLENGERS = { anyone: "Anyone", following: "Players I follow", nobody: "Nobody" };

/** @type {Open} */
export async function friendsScreen({ signal }) {
  const [config, me] = await Promise.all([loadConfig(), ensurePlayer()]);
  const [following, followers, preferences, blocks] = await Promise.all([
    followingList(config, signal),
    liveList(
      { path: "/me/followers", row: followerRow, whenEmpty: "Nobody follows you yet.", pollMs: POLL_MS },
      signal,
    ),
    preferencesPart(signal),
    livePart({ read: () => people.blocks(), draw: drawBlocks }, signal),
  ]);
  const content = h(
    "div",
    { class: "column" },
    h("h1", {}, "Friends"),
    section("You follow", following.element, followForm(me)),
    section("Your followers", followers.element),
    section(
      "Who may challenge you",
      preferences.element,
      h("p", { class: "soft" }, "Your own invite links work for anyone you send them to."),
    ),
    blocks.element,
  );
  return { title: "Friends", content };
}

/** @param {User} me */
function followForm(me) {
  const hint = `Yours is ${nameOf(me)}. Once you follow each other, you see who is online.`;
  const input = { name: "username", autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const element = form({
    fields: [field("Follow by username", input, { hint })],
    action: "Follow",
    tone: "plain",
    blame: { not_found: "username", forbidden: "username" },
    async submit({ username }) {
      await people
        .follow(username.trim().replace(/^@|^.*\/u\//, ""))
        .catch(worded({ not_found: () => "There is no player of that name." }));
      element.reset();
      stale.emit();
    },
  });
  return element;
}

/** @param {AbortSignal} signal */
async function preferencesPart(signal) {
  /** @param {string} challenges */
  async function choose(challenges) {
    await people
      .changePreferences({ challenges: /** @type {Challenges} */ (challenges) })
      .then(() => toast("Saved."), complain);
    part.refresh();
  }
  /** @param {Preferences} now */
  const draw = ({ challenges }) => [
    new Picker("Who may challenge you", CHALLENGERS, challenges, choose).element,
  ];
  const part = await livePart({ read: () => people.preferences(), draw }, signal);
  return part;
}

/** @param {Follower} follower */
const followerRow = ({ user, mutual }) =>
  personRow(user, mutual ? "Friend" : "Follows you", !mutual && act("Follow back", "follow", user));

/** @param {Tie[]} blocks */
const drawBlocks = (blocks) => [
  blocks.length > 0 &&
    section(
      "Blocked",
      list(
        blocks.map(({ user }) => personRow(user, "", act("Unblock", "unblock", user))),
        "",
      ),
    ),
];

/** @type {(user: User, detail: string, action: HTMLElement | false) => HTMLLIElement} */
const personRow = (user, detail, action) =>
  h("li", {}, avatar(user), rowText(userLink(user), detail), action);

/** @type {(label: string, change: "follow" | "unblock", user: User) => HTMLElement} */
function act(label, change, user) {
  const element = button(label, async () => {
    await people[change](nameOf(user));
    holdSecondTap(byId("main"));
    stale.emit();
  });
  element.ariaLabel = `${label} ${nameOf(user)}`;
  return element;
}
