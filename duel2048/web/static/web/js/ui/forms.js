/** @import { Attributes, Child } from "./dom.js" */
import { ApiError, hasCode } from "../api/errors.js";
import { h } from "./dom.js";
import { inWords, isCancelled } from "./refusals.js";

let lastId = 0;

/**
 * A labelled input, with room for the server's objections to it.
 * @param {string} label
 * @param {Attributes & {name: string}} attributes `name` is the API's name for the field
 * @param {{hint?: string, tag?: "input" | "textarea"}} [options]
 */
export function field(label, attributes, { hint, tag = "input" } = {}) {
  const id = `field-${++lastId}`;
  return h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    h(tag, { id, required: true, "aria-describedby": `${id}-notes`, ...attributes }),
    h("div", { id: `${id}-notes` }, h("p", { class: "objection" }), hint && h("p", { class: "hint" }, hint)),
  );
}

/** @type {(label: string, name: string, age: "current" | "new") => HTMLElement} */
export const passwordField = (label, name, age) =>
  field(label, { name, type: "password", autocomplete: `${age}-password` });

/**
 * @param {object} options
 * @param {Child[]} options.fields
 * @param {string} options.action the submit button's label
 * @param {"primary" | "plain" | "danger"} [options.tone]
 * @param {(values: Record<string, string>) => Promise<unknown>} options.submit
 * @param {Record<string, string>} [options.blame] for an error code, the field that it is about
 * @param {Child} [options.beside] shown next to the submit button
 */
export function form({ fields, action, tone = "primary", submit, blame = {}, beside }) {
  const general = h("p", { class: "objection", role: "alert" });
  const buttons = h("div", { class: "button-row" }, beside, h("button", { class: `button ${tone}` }, action));
  const element = h("form", { onsubmit }, ...fields, general, buttons);
  const inputs = [...element.querySelectorAll("input"), ...element.querySelectorAll("textarea")];

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    object({});
    try {
      await submit(Object.fromEntries(inputs.map((input) => [input.name, input.value])));
    } catch (error) {
      if (isCancelled(error)) return;
      if (!(error instanceof ApiError)) throw error;
      object(error.problem.errors ?? { [blame[error.code] ?? ""]: [inWords(error)] });
    } finally {
      element.ariaBusy = "false";
    }
  }

  /** @param {Record<string, string[]>} errors */
  function object(errors) {
    for (const input of inputs) {
      input.ariaInvalid = String(input.name in errors);
      input.parentElement?.querySelector(".objection")?.replaceChildren(errors[input.name]?.join(" ") ?? "");
    }
    const others = Object.keys(errors).filter((name) => !inputs.some((input) => input.name === name));
    general.textContent = others.flatMap((name) => errors[name]).join(" ");
    inputs.find((input) => input.name in errors)?.focus();
  }

  return element;
}

/**
 * For a request that is safe to repeat, whose reply may be all that was lost.
 * @param {() => Promise<unknown>} send
 * @param {() => Promise<unknown>} [again]
 */
export const twiceIfUnanswered = (send, again = send) =>
  send().catch((error) => (hasCode(error, "unreachable") ? again() : Promise.reject(error)));
