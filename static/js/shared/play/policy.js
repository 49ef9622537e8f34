/** Playing from a table that is in the browser. */

/** @import { Rules } from "./history.js" */

/**
 * How a game's states and moves are numbered in a table.
 * @template State
 * @typedef {object} Numbering
 * @property {(state: State) => number} indexOf its row
 * @property {string[]} moves the move in each column
 * @property {(state: State) => boolean} [hasChance] whether the same move can turn out two ways
 */

const CIRCLES = "It came back to a position that it had been in, so it would circle for ever.";
const WANDERS = "It may wander like this for ever.";
const LONGEST_WALK = 2000;

/**
 * Where a policy leads: to the end or, unless luck could free it, to a state that it has met.
 * @template State
 * @param {Rules<State>} rules
 * @param {Numbering<State>} numbering
 * @param {number[]} policy
 * @param {State} from
 * @returns its moves, the states that it stands in, and why it stopped short, if it did
 */
export function followPolicy(rules, numbering, policy, from) {
  const lucky = numbering.hasChance?.(from);
  const [moves, states, seen] = [/** @type {string[]} */ ([]), [from], new Set()];
  /** @param {string | null} reason */
  const ending = (reason) => ({ moves, states, solved: !reason, reason });
  let state = from;
  while (!rules.finished(state)) {
    const index = numbering.indexOf(state);
    if (lucky && moves.length === LONGEST_WALK) return ending(WANDERS);
    if (!lucky && seen.has(index)) return ending(CIRCLES);
    seen.add(index);
    const move = numbering.moves[policy[index]];
    moves.push(move);
    // A table from a file may choose an illegal move.
    const objection = rules.objection(state, move, "agent");
    if (objection) return ending(objection);
    state = rules.apply(state, move);
    states.push(state);
  }
  return ending(null);
}
