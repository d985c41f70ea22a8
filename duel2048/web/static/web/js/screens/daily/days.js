// A day is a date such as `2030-01-02`, in the server's zone and by its clock. It is computed with as midnight in UTC.

import { serverNow } from "../../api/clock.js";

const DAYS = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });
const MONTHS = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });

/** @param {Date} date */
const asDay = (date) => date.toISOString().slice(0, 10);

/** @param {string} day */
export const dayName = (day) => DAYS.format(new Date(day));

/** @param {string} text */
export const isDay = (text) =>
  /^2\d{3}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.slice(0, 10) === text;

/** @param {string} timeZone the server's */
export function today(timeZone) {
  const format = new Intl.DateTimeFormat("en", {
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
    timeZone,
  });
  const parts = Object.fromEntries(format.formatToParts(serverNow()).map(({ type, value }) => [type, value]));
  return `${parts.year}-${parts.month}-${parts.day}`;
}

/**
 * The first day of the period that holds a day, or of the one so many later.
 * @param {string} period `day`, `week` or `month`
 * @param {string} day
 */
export function firstDay(period, day, later = 0) {
  const date = new Date(day);
  if (period === "month") date.setUTCMonth(date.getUTCMonth() + later, 1);
  else if (period === "week") date.setUTCDate(date.getUTCDate() - ((date.getUTCDay() + 6) % 7) + 7 * later);
  else date.setUTCDate(date.getUTCDate() + later);
  return asDay(date);
}

/** @type {(period: string, day: string) => string} */
export function periodName(period, day) {
  if (period === "day") return dayName(day);
  if (period === "month") return MONTHS.format(new Date(day));
  const sunday = firstDay("day", firstDay("week", day), 6);
  return DAYS.formatRange(new Date(firstDay("week", day)), new Date(sunday));
}
