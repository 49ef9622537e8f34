/** Where the agent's moves come from: a shipped table, or one trained just now for a new map. */

import { post } from "../shared/api.js";
import { followPolicy } from "../shared/play/policy.js";
import { inFull } from "./maps.js";
import { HOLE, numbering, rulesFor } from "./rules.js";

/** @import { Inside } from "../generated/api.js" */
/** @import { Choice } from "../shared/play/agent-picker.js" */
/** @import { Plan } from "../shared/play/playback.js" */
/** @import { State, World } from "./rules.js" */

/** @type {WeakMap<World, Promise<Inside>>} */
const learned = new WeakMap();
/** @type {WeakMap<World, Inside["record"]>} */
const records = new WeakMap();

/**
 * The table of an agent that has never seen this world. The server keeps nothing, so the page does.
 * @param {World} world
 * @returns {Promise<Inside>}
 */
export function learn(world) {
  const table =
    learned.get(world) ?? post("/api/gridworld/learn", { world: inFull(world) }, { onBusy() {} });
  learned.set(world, table);
  table.then(
    ({ record }) => records.set(world, record),
    () => learned.delete(world),
  );
  return table;
}

/**
 * How that agent learned, once it has.
 * @param {World} world
 */
export const recordOf = (world) => records.get(world);

/**
 * The agent's moves from here to the end.
 * @param {State} state
 * @param {Partial<Choice>} choice with none, the strongest agent
 * @param {AbortSignal} signal
 * @returns {Promise<Plan>}
 */
export async function plan(state, choice, signal) {
  const { world, cell } = state;
  if (world.unlisted) return follow((await learn(world)).policy, state);
  if (!world.slip) {
    return post("/api/gridworld/solve", { world: world.name, cell, ...choice }, { signal });
  }
  // The slips come from this walk's seed, which only the browser has, so fetch the whole policy.
  const table = { key: world.name, ...choice };
  const { policy } = await post("/api/agents/inside", { game: "gridworld", ...table }, { signal });
  return follow(policy, state);
}

/**
 * Make the table's move in each cell. It sees a slip only after it has happened.
 * @param {number[]} policy
 * @param {State} from
 * @returns {Plan}
 */
function follow(policy, from) {
  const { states, ...plan } = followPolicy(rulesFor([from.world]), numbering, policy, from);
  const fell = states.at(-1)?.met === HOLE;
  return fell ? { ...plan, solved: false, reason: "It fell into a hole." } : plan;
}
