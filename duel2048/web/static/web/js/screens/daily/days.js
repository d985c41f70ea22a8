// A day is a date in UTC, such as `2030-01-02`, by the server's clock.

import { msUntil, serverNow } from "../../api/clock.js";

const DAY_MS = 24 * 3600_000;
const NAMES = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });

/** @param {string} day */
export const dayName = (day) => NAMES.format(new Date(day));

/** @param {string} day negative once it is over */
export const msLeftOf = (day) => msUntil(day) + DAY_MS;

export const yesterday = () => new Date(serverNow() - DAY_MS).toISOString().slice(0, 10);
