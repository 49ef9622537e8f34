/** Today's puzzles: the date, the random numbers that it seeds, and the visitor's streak of days. */

import { load, save, strings } from "../storage/store.js";

const DAY_MILLISECONDS = 86_400_000;

/** The date where the visitor is, as `2027-01-31`. */
export function today() {
  const now = new Date();
  return dayAt(now.getTime() - 60_000 * now.getTimezoneOffset());
}

/** @param {number} time */
const dayAt = (time) => new Date(time).toISOString().slice(0, 10);

/** @param {string} day */
const dayBefore = (day) => dayAt(Date.parse(day) - DAY_MILLISECONDS);

/** @param {string} text */
export const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

/** @param {string} day */
export const dayInWords = (day) =>
  new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "long", timeZone: "UTC" });

/**
 * Numbers from 0 to 1 that are the same for everyone on this day, by Park and Miller's generator.
 * @param {string} day
 */
export function randomFor(day) {
  let state = Math.abs(Date.parse(day) / DAY_MILLISECONDS) + 1;
  const next = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  // The first numbers of one day are close to the next day's.
  for (let spent = 0; spent < 3; spent++) next();
  return next;
}

/** @param {string} game */
export const daysSolved = (game) => load(`days:${game}`, strings) ?? [];

/**
 * A puzzle counts on its own day, or on the next for someone who played past midnight.
 * @param {string} game
 * @param {string} day
 */
export function markSolved(game, day) {
  const days = daysSolved(game);
  const current = [today(), dayBefore(today())].includes(day);
  if (current && !days.includes(day)) save(`days:${game}`, [...days, day]);
}

/** The days in a row with a puzzle solved. Until today is over, it doesn't break the streak. */
export function dayStreak() {
  const days = new Set(["gridworld", "hanoi", "cube"].flatMap(daysSolved));
  let length = 0;
  let day = days.has(today()) ? today() : dayBefore(today());
  for (; days.has(day); day = dayBefore(day)) length++;
  return length;
}
