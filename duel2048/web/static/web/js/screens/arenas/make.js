/** @import { Arena } from "../../api/types" */
/** @import { Open } from "../../router.js" */
/** @import { Child } from "../../ui/dom.js" */
import { serverNow } from "../../api/clock.js";
import { loadConfig } from "../../api/config.js";
import { api } from "../../api/http.js";
import { session } from "../../api/session.js";
import { navigate } from "../../router.js";
import { buttonRow, linkButton } from "../../ui/buttons.js";
import { cardScreen } from "../../ui/card-screen.js";
import { h, setText } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { field, form } from "../../ui/forms.js";
import { andBack } from "../../ui/people.js";
import { Picker } from "../../ui/picker.js";
import { withRoom } from "../../ui/room.js";
import { chosenMode, modeOptions, rulesText } from "../../ui/rules.js";
import { estimate, FORMATS, inRounds, roundsFor } from "./formats.js";

const title = "Make an arena";
const STARTS = { now: "Now", soon: "In 5 minutes", later: "Later" };
const STARTS_IN_ROUNDS = { ...STARTS, now: "When I say" };
const SOON_MS = 5 * 60_000;

/** @type {Open} */
export async function makeArenaScreen() {
  if (!session.user || session.user.guest) {
    return cardScreen(
      { title, text: "A host needs an account. The players don’t: they only need your link." },
      buttonRow(
        linkButton("Register", andBack("/register"), { tone: "primary" }),
        linkButton("Log in", andBack("/login")),
      ),
    );
  }
  const config = await loadConfig();
  const terms = h("p", { class: "hint" });
  const mode = new Picker("Mode", modeOptions(config), chosenMode(config), describe);
  const names = Object.fromEntries(Object.entries(FORMATS).map(([value, { name }]) => [value, name]));
  const format = new Picker("Format", names, "arena", describe);
  const [sentence, howLong] = [h("p", { class: "hint" }), h("p", { class: "estimate", role: "status" })];
  const length = optional(
    field("Length in minutes", { name: "minutes", type: "number", min: 1, max: 720, value: 20 }),
  );
  const expected = optional(
    field(
      "About how many players?",
      { name: "players", type: "number", min: 2, value: 16, required: false, oninput: describe },
      { hint: "Only for the estimate below." },
    ),
  );
  const asked = optional(
    field(
      "Rounds",
      { name: "rounds", type: "number", min: 1, max: 20, required: false, oninput: describe },
      { hint: "Leave it empty for just enough to find one winner." },
    ),
  );
  const time = field(
    "Start time",
    { name: "starts_at", type: "datetime-local", max: "9999-12-31T23:59" },
    { hint: "In this device’s time zone." },
  );
  const later = optional(time);
  const [start, startInRounds] = [STARTS, STARTS_IN_ROUNDS].map(
    (options) => new Picker("Starts", options, "now", describe),
  );
  const starts = [start, startInRounds].map((picker) => optional(labelled(picker)));
  const hasRounds = () => inRounds({ format: format.chosen });
  const chosenStart = () => (hasRounds() ? startInRounds : start).chosen;
  const players = new Picker("For", { people: "People", bots: "Bots" }, "people", () => {});
  const reach = new Picker(
    "Who can find it",
    { link: "Those with the link", all: "Anyone" },
    "link",
    () => {},
  );
  describe();

  function describe() {
    const rules = config.modes[mode.chosen];
    const { sentence: words, mostPlayers = 0 } = FORMATS[/** @type {Arena["format"]} */ (format.chosen)];
    offer(!hasRounds(), length, starts[0]);
    offer(hasRounds(), expected, starts[1]);
    offer(format.chosen === "swiss", asked);
    offer(chosenStart() === "later", later);
    setText(terms, `Each duel: ${rulesText(rules)}.`);
    setText(sentence, words);
    const many = numberIn(expected);
    const total = estimate(roundsFor(format.chosen, many, numberIn(asked)), rules.seconds);
    howLong.hidden = !hasRounds() || many < 2;
    setText(
      howLong,
      many > mostPlayers
        ? `This format takes up to ${count(mostPlayers, "player")}.`
        : `With ${count(many, "player")}: ${total}.`,
    );
  }

  /** @param {Record<string, string>} values */
  async function submit({ name, starts_at }) {
    const moment = { soon: serverNow() + SOON_MS, later: starts_at }[chosenStart()];
    const wanted = {
      name,
      format: format.chosen,
      minutes: numberIn(length) || undefined,
      rounds: numberIn(asked) || undefined,
      starts_at: moment && new Date(moment).toJSON(),
      mode: mode.chosen,
      bots: players.chosen === "bots",
      listed: reach.chosen === "all",
    };
    const { id } = await withRoom(() => api("POST", "/arenas", wanted));
    navigate(`/a/${id}`, { replace: true });
  }

  const fields = [
    field("Name", {
      name: "name",
      maxlength: config.limits.arena_name_chars,
      autocomplete: "off",
      autofocus: true,
    }),
    labelled(format, sentence),
    labelled(mode, terms),
    length,
    expected,
    asked,
    howLong,
    ...starts,
    later,
    labelled(players),
    labelled(reach),
  ];
  return cardScreen({ title }, form({ fields, action: "Make the arena", submit }));
}

/** @param {HTMLElement} part one that only some arenas need */
const optional = (part) => h("fieldset", { class: "optional" }, part);

/** @type {(wanted: boolean, ...parts: HTMLFieldSetElement[]) => void} */
function offer(wanted, ...parts) {
  for (const part of parts) part.hidden = part.disabled = !wanted;
}

/** @param {HTMLFieldSetElement} part it gives 0 if it is empty, or not offered */
const numberIn = (part) => (part.disabled ? 0 : Math.floor(Number(part.querySelector("input")?.value)));

/** @type {(picker: Picker, note?: Child) => HTMLElement} The picker already has its label for screen readers. */
const labelled = ({ element }, note) =>
  h("div", { class: "field" }, h("label", { "aria-hidden": "true" }, element.ariaLabel), element, note);
