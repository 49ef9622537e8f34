/**
 * Worlds that aren't on the site, but travel whole in a setup: generated, or drawn in the lab.
 * `{map: "S.._.CG", large_reward: "100"}` has the rows, and any rules that aren't the usual ones.
 */

import { post } from "../shared/api.js";
import { newSeed } from "../shared/play/dice.js";

/** @import { NewMapRequest } from "../generated/api.js" */
/** @import { Setup } from "../shared/play/history.js" */
/** @import { World } from "./rules.js" */

export const REWARDS = { step: -1, cliff: -100, hole: -100, small: 200, large: 500 };
const [MAX_SIDE, MAX_REWARD] = [100, 1_000_000];

/** @type {Map<string, World>} One object for each world, since boards compare them by identity. */
const known = new Map();

/**
 * @param {Setup} setup
 * @returns {World}
 */
export function worldIn(setup) {
  const map = setup.map.split("_");
  const width = map[0].length;
  if (map.some((row) => row.length !== width || !/^[.#CSG+H]+$/.test(row))) {
    throw new Error("Its map isn't a rectangle of this site's symbols.");
  }
  if (Math.max(width, map.length) > MAX_SIDE) {
    throw new Error(`Its map is larger than ${MAX_SIDE}×${MAX_SIDE}.`);
  }
  if (setup.map.split("S").length !== 2 || !/[G+]/.test(setup.map)) {
    throw new Error("Its map needs one start, and a goal.");
  }
  const rewards = { ...REWARDS };
  for (const kind of /** @type {(keyof typeof REWARDS)[]} */ (Object.keys(rewards))) {
    rewards[kind] = Number(setup[`${kind}_reward`] ?? rewards[kind]);
    if (!(Math.abs(rewards[kind]) <= MAX_REWARD)) throw new Error("Its rewards aren't in range.");
  }
  if (Math.max(rewards.step, rewards.cliff) > 0) {
    throw new Error("A step or a fall earns points in it, so its score has no limit.");
  }
  const [slip, wind] = [Number(setup.slip ?? 0), [...(setup.wind ?? "")].map(Number)];
  if (!(slip >= 0 && slip <= 1)) throw new Error("Its slip isn't a chance from 0 to 1.");
  if (wind.length && !(wind.length === width && /^\d+$/.test(setup.wind))) {
    throw new Error("Its wind isn't a digit for each column.");
  }

  const name = JSON.stringify({ map, rewards, slip, wind });
  const world = known.get(name) ?? { name, map, rewards, slip, wind, unlisted: true };
  known.set(name, world);
  return world;
}

/**
 * A world's map and rules, by the names that the lab's settings have too.
 * @param {Omit<World, "name">} world
 * @returns {Setup}
 */
export function spelledOut({ map, rewards, slip, wind }) {
  const unusual = Object.entries(rewards).filter(
    ([kind, reward]) => reward !== REWARDS[/** @type {keyof typeof REWARDS} */ (kind)],
  );
  return {
    map: map.join("_"),
    ...Object.fromEntries(unusual.map(([kind, reward]) => [`${kind}_reward`, String(reward)])),
    ...(slip && { slip: String(slip) }),
    ...(wind?.some(Boolean) && { wind: wind.join("") }),
  };
}

/**
 * The setup for a new walk in a world. On slippery ground it has a new seed.
 * @param {World} world
 * @returns {Setup}
 */
export function walkIn(world) {
  const dice = world.slip && { seed: newSeed() };
  return { ...(world.unlisted ? spelledOut(world) : { world: world.name }), ...dice };
}

/** @param {World} world */
export const inFull = ({ map, rewards, slip, wind }) => ({ map, rewards, slip, wind });

/**
 * A world as the endpoints take it.
 * @param {World} world
 */
export const forRequest = (world) => (world.unlisted ? inFull(world) : world.name);

/**
 * @param {string} size small, medium or large
 * @param {() => number} random
 * @param {AbortSignal} [signal]
 */
export async function newMap(size, random, signal) {
  const seed = Math.floor(random() * 2 ** 31);
  return spelledOut(
    await post("/api/gridworld/new", /** @type {NewMapRequest} */ ({ size, seed }), { signal }),
  );
}
