/** @import { User } from "../api/types" */
import { serverNow } from "../api/clock.js";

const NUMBERS = new Intl.NumberFormat("en");
const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const DATES = new Intl.DateTimeFormat("en", { dateStyle: "medium" });
const MOMENTS = new Intl.DateTimeFormat("en", { dateStyle: "long", timeStyle: "short" });

/** @param {number} value */
export const number = (value) => NUMBERS.format(value);

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/** @param {string} word */
export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** @type {(amount: number, noun: string) => string} */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {number} ms as `2:05`, or `1:02:05` */
export function duration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [first, ...rest] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(
    seconds < 3600 ? 1 : 0,
  );
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

/** @param {number} ms rounded up, so that a clock reads 0:00 only when the time is gone */
export const timeLeft = (ms) => duration(ms + 999);

/** @param {number} seconds as `3 minutes` */
export const timeSpan = (seconds) =>
  seconds % 60 ? count(seconds, "second") : count(seconds / 60, "minute");

/** @param {number} ms rounded up, to whole minutes if it is over one */
export function wait(ms) {
  const seconds = Math.max(1, Math.ceil(ms / 1000));
  return timeSpan(seconds > 60 ? Math.ceil(seconds / 60) * 60 : seconds);
}

/** @param {string} time in the device's zone */
export const moment = (time) => MOMENTS.format(new Date(time));

/** @param {string} time */
export function ago(time) {
  const minutes = Math.floor((serverNow() - Date.parse(time)) / 60_000);
  const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 1440)];
  if (minutes < 1) return "just now";
  if (hours < 1) return RELATIVE.format(-minutes, "minute");
  if (days < 1) return RELATIVE.format(-hours, "hour");
  return days < 7 ? RELATIVE.format(-days, "day") : DATES.format(new Date(time));
}

/** @param {User} user */
export const nameOf = (user) => user.username ?? "Deleted player";

/** @param {{user: User, nickname: string | null}} player in a duel or an arena, where a guest may have a nickname */
export const playerName = ({ user, nickname }) => nickname ?? nameOf(user);

/** @param {User} user a question mark follows a rating that is still provisional */
export const ratingOf = (user) => `${user.rating}${user.provisional ? "?" : ""}`;
