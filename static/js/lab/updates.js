/** A run's single updates, as step mode and the slow replay ask for them. */

import { follow } from "../shared/stream.js";

/** @import { Table } from "./run.js" */
/** @import { Settings } from "./schema.js" */
/** @import { Listener } from "../shared/stream.js" */

/** Policy iteration's θ: values that differ by less than this share are equally good. */
const TIE = 1e-9;

/**
 * @typedef {object} Update
 * @property {number} episode
 * @property {number} state
 * @property {number} action
 * @property {number | null} reward a planner has none, and no next state
 * @property {number | null} next_state
 * @property {number} old
 * @property {number} new
 * @property {number} shown what the pictured table holds afterwards
 * @property {string} kind
 * @property {string} note
 * @property {{rule: string, sum: string, value: string}[]} working
 */

/**
 * @typedef {object} Batch
 * @property {number[][]} q the table before them
 * @property {Update[]} updates
 * @property {number} skipped the updates of their first episode that came before them
 * @property {boolean} cut whether their last episode goes on
 * @property {boolean} last whether the run ends with them
 */

/**
 * @param {string} game
 * @param {Settings} settings
 * @param {{episode: number, skip?: number}} from a skip of −1 leads to the episode's end
 * @param {Listener} listener
 * @returns {Promise<Batch>}
 */
export function updatesOf(game, { seeds: _, ...settings }, { episode, skip }, listener) {
  const body = { ...settings, after: episode - 1, ...(skip && { skip }) };
  return follow(`/api/lab/${game}/steps`, body, listener);
}

/**
 * @param {Batch} batch
 * @param {number} made how many of its updates
 * @param {number | null} blank what the table began with, unless it is a planner's
 * @returns {Table}
 */
export function tableAfter({ q: before, updates }, made, blank) {
  const q = before.map((row) => [...row]);
  const touched = new Set();
  /** @type {(row: number[], state: number) => boolean} */
  const isBlank = (row, state) => !touched.has(state) && row.every((value) => value === blank);
  for (const { kind, state, action, old, shown } of updates.slice(0, made)) {
    // The best recipe starts its values far below 0, and sends a row as zeros until one has risen.
    if (kind === "replay" && isBlank(q[state], state)) q[state].fill(old);
    q[state][action] = shown;
    touched.add(state);
  }
  return {
    q,
    policy: policyOf(q, updates, made),
    unexplored: q.flatMap((row, state) => (isBlank(row, state) ? state : [])),
  };
}

/**
 * Each state's move of highest value. Policy iteration keeps its own policy instead, and changes a
 * state's move only once it has looked at all of them and found a better one.
 * @param {number[][]} q
 * @param {Update[]} updates
 * @param {number} made
 */
function policyOf(q, updates, made) {
  const greedy = q.map((row) => row.indexOf(Math.max(...row)));
  const [now, next] = [updates[made - 1], updates[made]];
  if (now.kind !== "evaluate" && now.kind !== "improve") return greedy;
  // A long round's evaluation may lie outside the batch. Then the first policy is each state's first
  // move, and a later one has the highest value.
  const evaluated = now.episode === 1 ? greedy.map(() => 0) : [...greedy];
  for (const { kind, episode, state, action } of updates) {
    if (kind === "evaluate" && episode === now.episode) evaluated[state] = action;
  }
  if (now.kind === "evaluate") return evaluated;
  const unfinished = next?.kind === "improve" && next.state === now.state;
  return evaluated.map((action, state) => {
    const improved = unfinished ? state < now.state : state <= now.state;
    const best = q[state][greedy[state]];
    return improved && best - q[state][action] > TIE * Math.abs(best) ? greedy[state] : action;
  });
}
