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
import { field, form } from "../../ui/forms.js";
import { andBack } from "../../ui/people.js";
import { Picker } from "../../ui/picker.js";
import { chosenMode, modeOptions, rulesText } from "../../ui/rules.js";

const title = "Make an arena";
const STARTS = { now: "Now", soon: "In 5 minutes", later: "Later" };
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
  const describe = () => setText(terms, `Each duel: ${rulesText(config.modes[mode.chosen])}.`);
  const mode = new Picker("Mode", modeOptions(config), chosenMode(config), describe);
  const time = field(
    "Start time",
    { name: "starts_at", type: "datetime-local", max: "9999-12-31T23:59" },
    { hint: "In this device’s time zone." },
  );
  const later = h("fieldset", { class: "optional", hidden: true, disabled: true }, time);
  const start = new Picker(
    "Starts",
    STARTS,
    "now",
    (chosen) => (later.hidden = later.disabled = chosen !== "later"),
  );
  const players = new Picker("For", { people: "People", bots: "Bots" }, "people", () => {});
  const reach = new Picker(
    "Who can find it",
    { link: "Those with the link", all: "Anyone" },
    "link",
    () => {},
  );
  describe();

  /** @param {Record<string, string>} values */
  async function submit({ name, minutes, starts_at }) {
    const moment = { soon: serverNow() + SOON_MS, later: starts_at }[start.chosen];
    const { id } = await api("POST", "/arenas", {
      name,
      minutes: Number(minutes),
      starts_at: moment && new Date(moment).toJSON(),
      mode: mode.chosen,
      bots: players.chosen === "bots",
      listed: reach.chosen === "all",
    });
    navigate(`/a/${id}`, { replace: true });
  }

  const fields = [
    field("Name", {
      name: "name",
      maxlength: config.limits.arena_name_chars,
      autocomplete: "off",
      autofocus: true,
    }),
    field("Length in minutes", { name: "minutes", type: "number", min: 1, max: 720, value: 20 }),
    labelled(mode, terms),
    labelled(start),
    later,
    labelled(players),
    labelled(reach),
  ];
  return cardScreen({ title }, form({ fields, action: "Make the arena", submit }));
}

/** @type {(picker: Picker, note?: Child) => HTMLElement} The picker already has its label for screen readers. */
const labelled = ({ element }, note) =>
  h("div", { class: "field" }, h("label", { "aria-hidden": "true" }, element.ariaLabel), element, note);
