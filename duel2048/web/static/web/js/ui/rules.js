// Sizes and modes: their names, and which of them this browser chose last.

/** @import { Config, Rules } from "../api/types" */
import { recall, remember } from "../lib/storage.js";
import { capitalised, timeSpan } from "./format.js";

const USUAL_MODE = "classic";

/** @param {number | string} size */
export const sizeName = (size) => `${size}×${size}`;

/** @param {string | null} mode */
export const modeName = (mode) => (mode ? capitalised(mode) : "Custom");

/** @param {Rules} rules */
export const rulesText = ({ size, goal, seconds }) =>
  [`${sizeName(size)} board`, `first to ${goal}`, seconds && timeSpan(seconds)].filter(Boolean).join(", ");

/** @param {{mode: string | null, rules: Rules}} duel or an invite */
export const termsText = ({ mode, rules }) => `${modeName(mode)}: ${rulesText(rules)}`;

/** @param {Config} config */
export const sizeOptions = ({ sizes }) =>
  Object.fromEntries(Object.keys(sizes).map((size) => [size, sizeName(size)]));

/** @param {Config} config */
export const modeOptions = ({ modes }) =>
  Object.fromEntries(Object.keys(modes).map((mode) => [mode, modeName(mode)]));

/** @type {(config: Config, asked?: string | null) => string} The mode asked for, if the server has it. */
export const chosenMode = ({ modes }, asked) =>
  Object.keys(modes).find((mode) => mode === (asked ?? recall("mode"))) ?? USUAL_MODE;

/** @param {Config} config */
export const chosenSize = ({ sizes, modes }) =>
  (Object.values(sizes).find(({ size }) => size === recall("size")) ?? modes[USUAL_MODE]).size;

/** @param {string} mode */
export const chooseMode = (mode) => remember("mode", mode);

/** @param {number} size */
export const chooseSize = (size) => remember("size", size);
