/** The rules of any tabular game, from the arrays in its page. A move is an action's number. */

import { newSeed, nextSeed, roll, seedIn } from "../shared/play/dice.js";
import { part } from "../shared/ui/dom.js";

/**
 * @typedef {object} Game
 * @property {import("../generated/api.js").InsideRequest["game"]} name
 * @property {string} key
 * @property {"shortest" | "score" | "win"} objective
 * @property {boolean} hasChance
 * @property {[chance: number, state: number][]} starts
 * @property {string[]} states in words
 * @property {unknown[]} moves each action, as the endpoints write it
 * @property {string[]} labels each action, in words
 * @property {Record<string, [chance: number, next: number, reward: number, passes: boolean][]>[]}
 *   steps by state and legal action: the outcomes
 */

/**
 * @typedef {object} State
 * @property {number} index its row in a table
 * @property {boolean} agentsTurn
 * @property {number} score the player's rewards, less the opponent's
 * @property {number} outcome which one the last move had
 * @property {number} seed decides the next outcome
 */

/** @type {Game} */
export const game = JSON.parse(part(document, "game").textContent);
export const forTwo = game.objective === "win";

/** @param {{index: number}} state */
export const finished = ({ index }) => Object.keys(game.steps[index]).length === 0;

/**
 * Which option comes up. Each begins with its chance.
 * @param {[number, ...unknown[]][]} options
 * @param {number} seed
 */
function draw(options, seed) {
  let left = roll(seed);
  for (const [at, [chance]] of options.entries()) {
    left -= chance;
    if (left < 0) return at;
  }
  return options.findLastIndex(([chance]) => chance > 0); // their sum was rounded to below 1
}

/** @type {(state: State, move: string) => State} */
function apply({ index, agentsTurn, score, seed }, move) {
  const outcome = draw(game.steps[index][move], seed);
  const [, next, reward, passes] = game.steps[index][move][outcome];
  return {
    index: next,
    agentsTurn: agentsTurn !== passes,
    score: score + (agentsTurn ? -reward : reward),
    outcome,
    seed: nextSeed(seed),
  };
}

/** @type {import("../shared/play/history.js").Rules<State>} */
export const rules = {
  start(setup) {
    const seed = seedIn(setup);
    const [, index] = game.starts[draw(game.starts, seed)];
    const agentsTurn = forTwo && setup.first === "agent";
    return { index, agentsTurn, score: 0, outcome: 0, seed: nextSeed(seed) };
  },
  objection(state, move, by) {
    if (finished(state)) return "The game is over.";
    if (forTwo && state.agentsTurn !== (by === "agent")) return "It's the other player's turn.";
    return Object.hasOwn(game.steps[state.index], move) ? null : "That move isn't legal here.";
  },
  apply,
  finished,
  // New dice, unless the game is to match a friend's.
  again: (setup) => (setup.seed && !setup.beat ? { ...setup, seed: newSeed() } : setup),
  describe(state, move, by) {
    const who = by === "you" ? "You" : "The agent";
    return `${who} chose “${game.labels[Number(move)]}”. ${game.states[apply(state, move).index]}`;
  },
  ...(forTwo && { agentsTurn: (state) => state.agentsTurn && !finished(state) }),
};

/** @param {unknown} move as the endpoints write it */
export const actionOf = (move) =>
  String(game.moves.findIndex((each) => JSON.stringify(each) === JSON.stringify(move)));
