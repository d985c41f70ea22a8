// A guest's only key is in this browser's storage, which Safari clears after a week away.

/** @import { Adoption, Duel, Page, Profile, Session } from "../../api/types" */
import { adoptGuestInto, previewAdoption } from "../../api/account.js";
import { hasCode, shrug } from "../../api/errors.js";
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { isOver, sidesOf } from "../../game/live-duel.js";
import { keepStorage } from "../../lib/storage.js";
import { navigate } from "../../router.js";
import { button, buttonRow } from "../../ui/buttons.js";
import { confirmed, dialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { andBack } from "../../ui/people.js";
import { seatName } from "../../ui/seats.js";

const SCORE_WORTH_KEEPING = 500;

/** @param {Profile} me */
export const hasSomethingToLose = ({ guest, stats }) =>
  guest &&
  (stats.duels > 0 ||
    stats.daily_streak > 0 ||
    Object.values(stats.sizes).some(
      ({ games, best_score }) => games > 0 || best_score >= SCORE_WORTH_KEEPING,
    ));

/** @param {Profile} me Firefox asks its user, so this waits until there is a reason. */
export const protectGuest = (me) => hasSomethingToLose(me) && keepStorage();

export const keepingNote = () =>
  h(
    "p",
    { class: "keeping" },
    "Browsers forget guests. ",
    h("a", { href: andBack("/register") }, "Register to keep your games."),
  );

/**
 * Before a guest logs in, settle what becomes of their duel and their games.
 * @param {Session} account
 * @returns {Promise<"bring" | "leave" | "">} empty if they would rather stay a guest
 */
export async function askAboutGuest(account) {
  if (session.ban) return "leave";
  /** @type {Page<Duel>} */
  const duels = await api("GET", "/duels?mode=all&limit=1");
  const unfinished = duels.results.find((duel) => !isOver(duel));
  if (unfinished && !(await mayResign(unfinished))) return "";
  const answer = await askAboutGames(account);
  if (answer && unfinished) await api("POST", `/duels/${unfinished.id}/resign`);
  return answer;
}

/**
 * @param {Session} account
 * @param {boolean} games whether those come too
 * @returns {Promise<string>} what came, by the server's count, in sentences that each start with a space
 */
export async function switchFromGuest(account, games) {
  const { token } = session;
  if (!(await adoptGuestInto(account, games)))
    return games ? " What you had as a guest hasn’t come over yet." : "";
  const came = await previewAdoption(account, token).catch(shrug);
  if (!came) return "";
  return [
    sentence([...played(came), ...ties(came)], "came along"),
    sentence(some(came.duels, "duel"), "stayed behind"),
    sentence(some(came.apps, "app"), `${came.apps === 1 ? "was" : "were"} shut out`),
  ].join("");
}

/** @type {(amount: number, noun: string) => string[]} */
const some = (amount, noun) => (amount ? [count(amount, noun)] : []);

/** @param {Adoption} guest */
const played = (guest) => [...some(guest.games, "game"), ...some(guest.arenas, "arena standing")];

/** @param {Adoption} guest */
const ties = (guest) => [
  ...some(guest.invites, "invite"),
  ...some(guest.following, "follow"),
  ...some(guest.blocks, "block"),
];

/** @type {(subjects: string[], rest: string) => string} */
const sentence = (subjects, rest) =>
  subjects.length ? ` ${new Intl.ListFormat("en").format(subjects)} ${rest}.` : "";

/** @param {Duel} duel */
async function mayResign(duel) {
  const warning = `Logging in now gives up your duel with ${seatName(sidesOf(duel)[1])}.`;
  const agreed = await confirmed("You’re in a duel as a guest", warning, "Give it up", "Back to the duel");
  if (!agreed) navigate(`/d/${duel.id}`);
  return agreed;
}

/**
 * @param {Session} account
 * @returns {Promise<"bring" | "leave" | "">}
 */
async function askAboutGames(account) {
  const guest = await previewAdoption(account, session.token).catch((error) => {
    if (!hasCode(error, "invalid")) throw error;
    return String(error.problem.errors.guest_token);
  });
  if (typeof guest === "string") return confirmLeaving("games", guest);
  const duels = sentence(some(guest.duels, "duel"), "will stay behind");
  if (!played(guest).length) return duels ? confirmLeaving("duels", duels) : "bring";
  const text = [
    sentence(played(guest), `can become ${account.user.username}’s`),
    sentence(
      some(guest.unranked_games, "daily game"),
      "won’t be ranked, as your account played that day too",
    ),
    duels,
    sentence(ties(guest), "will come along either way"),
    " Whatever stays is out of reach for good.",
  ];
  return /** @type {Promise<"bring" | "leave" | "">} */ (
    dialog("Bring your guest games along?", (close) => [
      h("p", { class: "soft" }, text.join("").trim()),
      buttonRow(
        button("Bring them along", () => close("bring"), { tone: "primary" }),
        button("Leave them", () => close("leave")),
      ),
    ])
  );
}

/**
 * @param {string} what
 * @param {string} why
 */
async function confirmLeaving(what, why) {
  const consequence = `${why.trim()} To keep this guest’s ${what}, register instead.`;
  return (await confirmed(`Leave your guest ${what} behind?`, consequence, "Log in anyway")) ? "leave" : "";
}
