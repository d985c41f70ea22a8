// A guest's only key is in this browser's storage, which Safari clears after a week away.

/** @import { Duel, Game, Page, Profile, Session } from "../../api/types" */
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { isOver, sidesOf } from "../../game/live-duel.js";
import { keepStorage } from "../../lib/storage.js";
import { navigate } from "../../router.js";
import { button, buttonRow } from "../../ui/buttons.js";
import { confirmed, dialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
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
  if (!session.user?.guest || session.ban) return "leave";
  /** @type {[Page<Game>, Page<Game>, Page<Duel>]} */
  const [games, dailies, duels] = await Promise.all([
    api("GET", "/games?size=all"),
    api("GET", "/games?daily=true"),
    api("GET", "/duels?mode=all&limit=1"),
  ]);
  const duel = duels.results.at(0);
  const unfinished = duel && !isOver(duel) && duel;
  if (unfinished && !(await mayResign(unfinished))) return "";
  const played =
    [games, dailies].some(({ next, results }) => next || results.some((game) => game.moves > 0)) ||
    duel?.status === "finished";
  const answer = played ? await askAboutGames(account) : "leave";
  if (answer && unfinished) await api("POST", `/duels/${unfinished.id}/resign`);
  return answer;
}

/** @param {Duel} duel */
async function mayResign(duel) {
  const warning = `Logging in now gives up your duel with ${seatName(sidesOf(duel)[1])}.`;
  const agreed = await confirmed("You’re in a duel as a guest", warning, "Give it up", "Back to the duel");
  if (!agreed) navigate(`/d/${duel.id}`);
  return agreed;
}

/** @param {Session} account */
const askAboutGames = ({ user }) =>
  /** @type {Promise<"bring" | "leave" | "">} */ (
    dialog("Bring your guest games along?", (close) => [
      h(
        "p",
        { class: "soft" },
        `The solo and daily games played here can become ${user.username}’s, with their scores. Duels stay behind, and whatever stays is out of reach for good.`,
      ),
      buttonRow(
        button("Bring them along", () => close("bring"), { tone: "primary" }),
        button("Leave them", () => close("leave")),
      ),
    ])
  );
